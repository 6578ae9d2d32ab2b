package io.yarnapp.testkit;

import java.io.IOException;
import java.io.InterruptedIOException;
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
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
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
          "/tmp", "/tmp/hadoop-yarn/staging", "/tmp/hadoop-yarn/staging/history/done_intermediate");

  private ClusterSetup() {}

  static void awaitHdfs(Configuration conf) throws IOException {
    try (DistributedFileSystem hdfs = asSuperuser(conf)) {
      Waits.until(
          "the DataNode to register",
          () -> !hdfs.isInSafeMode() && hdfs.getDataNodeStats(DatanodeReportType.LIVE).length > 0);
    }
  }

  static void createSharedFolders(Configuration conf) throws IOException {
    try (FileSystem hdfs = asSuperuser(conf)) {
      for (String folder : SHARED_FOLDERS) {
        FileSystem.mkdirs(hdfs, new Path(folder), new FsPermission("1777"));
      }
    }
  }

  static void createHome(Configuration conf, String user) throws IOException {
    try (FileSystem hdfs = asSuperuser(conf)) {
      Path home = new Path("/user", user);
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
  static void label(Configuration node, YarnClient yarn, String label)
      throws IOException, YarnException {
    int port = node.getSocketAddr(YarnConfiguration.NM_ADDRESS, "", 0).getPort();
    Map<NodeId, Set<String>> labels = new HashMap<>();
    for (NodeReport report : yarn.getNodeReports(NodeState.RUNNING)) {
      if (report.getNodeId().getPort() == port) {
        labels.put(report.getNodeId(), Collections.singleton(label));
      }
    }
    ResourceManagerAdministrationProtocol admin =
        ClientRMProxy.createRMProxy(node, ResourceManagerAdministrationProtocol.class);
    try {
      admin.addToClusterNodeLabels(
          AddToClusterNodeLabelsRequest.newInstance(
              Collections.singletonList(NodeLabel.newInstance(label, false))));
      admin.replaceLabelsOnNode(ReplaceLabelsOnNodeRequest.newInstance(labels));
    } finally {
      RPC.stopProxy(admin);
    }
  }

  private static DistributedFileSystem asSuperuser(Configuration conf) throws IOException {
    return connect(conf, Site.SUPERUSER);
  }

  static DistributedFileSystem connect(Configuration conf, String user) throws IOException {
    try {
      return (DistributedFileSystem)
          FileSystem.newInstance(FileSystem.getDefaultUri(conf), conf, user);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while connecting to HDFS");
    }
  }
}
