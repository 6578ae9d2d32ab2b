package io.yarnapp.testkit;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.ha.HAServiceProtocol;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.hdfs.tools.NNHAServiceTarget;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.api.ResourceManagerAdministrationProtocol;
import org.apache.hadoop.yarn.server.api.protocolrecords.AddToClusterNodeLabelsRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.ReplaceLabelsOnNodeRequest;

/** What an administrator does once the daemons are up. */
final class ClusterSetup {
  private static final List<String> SHARED_FOLDERS =
      Arrays.asList(
          "/tmp",
          "/tmp/logs",
          "/tmp/hadoop-yarn",
          "/tmp/hadoop-yarn/staging",
          "/tmp/hadoop-yarn/staging/history",
          "/tmp/hadoop-yarn/staging/history/done_intermediate");

  private final Configuration conf;
  private final Users users;

  ClusterSetup(Configuration conf, Users users) {
    this.conf = conf;
    this.users = users;
  }

  void awaitHdfs(int dataNodes) throws IOException {
    try (DistributedFileSystem hdfs = users.hdfs(Site.SUPERUSER, conf)) {
      Waits.until(
          "the DataNodes to register",
          () ->
              !hdfs.isInSafeMode()
                  && hdfs.getDataNodeStats(DatanodeReportType.LIVE).length == dataNodes);
    }
  }

  void createSharedFolders() throws IOException {
    try (FileSystem hdfs = users.hdfs(Site.SUPERUSER, conf)) {
      for (String folder : SHARED_FOLDERS) {
        FileSystem.mkdirs(hdfs, new Path(folder), new FsPermission("1777"));
      }
    }
  }

  void createHome(String user) throws IOException {
    try (FileSystem hdfs = users.hdfs(Site.SUPERUSER, conf)) {
      Path home = new Path("/user", user);
      // Whatever the site's umask, as an administrator would.
      FileSystem.mkdirs(hdfs, home.getParent(), new FsPermission("755"));
      hdfs.mkdirs(home);
      hdfs.setOwner(home, user, user);
    }
  }

  static void awaitNodes(YarnClient yarn, int count) {
    Waits.until(
        "the NodeManagers to register",
        () -> yarn.getNodeReports(NodeState.RUNNING).size() == count);
  }

  /** Labels the NodeManager whose own settings the configuration holds. */
  void label(Configuration node, YarnClient yarn, String label) throws IOException, YarnException {
    int port = node.getSocketAddr(YarnConfiguration.NM_ADDRESS, "", 0).getPort();
    Map<NodeId, Set<String>> labels = new HashMap<>();
    for (NodeReport report : yarn.getNodeReports(NodeState.RUNNING)) {
      if (report.getNodeId().getPort() == port) {
        labels.put(report.getNodeId(), Collections.singleton(label));
      }
    }
    ResourceManagerAdministrationProtocol admin =
        users.as(
            Site.SUPERUSER,
            () -> ClientRMProxy.createRMProxy(node, ResourceManagerAdministrationProtocol.class));
    try {
      admin.addToClusterNodeLabels(
          AddToClusterNodeLabelsRequest.newInstance(
              Collections.singletonList(NodeLabel.newInstance(label, false))));
      admin.replaceLabelsOnNode(ReplaceLabelsOnNodeRequest.newInstance(labels));
    } finally {
      RPC.stopProxy(admin);
    }
  }

  /** Makes one of two NameNodes the active one. */
  void activate(String nameNode) throws IOException {
    users.as(
        Site.SUPERUSER,
        () -> {
          HAServiceProtocol admin =
              new NNHAServiceTarget(conf, Site.NAME_SERVICE, nameNode).getProxy(conf, 30_000);
          try {
            admin.transitionToActive(
                new HAServiceProtocol.StateChangeRequestInfo(
                    HAServiceProtocol.RequestSource.REQUEST_BY_USER));
          } finally {
            RPC.stopProxy(admin);
          }
          return nameNode;
        });
  }
}
