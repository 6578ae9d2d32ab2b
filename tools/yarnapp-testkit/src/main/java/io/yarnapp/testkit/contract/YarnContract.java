package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.testkit.TestCluster;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** What the topics that need a cluster share: YARN's and HDFS's own view of a run. */
abstract class YarnContract extends Contract {
  YarnContract(Subject subject) {
    super(subject);
  }

  static TestCluster cluster() {
    return TestCluster.shared();
  }

  /** Returns the absolute path, with no scheme, of a name in this user's HDFS home folder. */
  static String homePath(String name) {
    return new Path(cluster().fileSystem().getHomeDirectory(), name).toUri().getPath();
  }

  static ApplicationReport report(String applicationId) throws IOException, YarnException {
    return cluster().yarnClient().getApplicationReport(ApplicationId.fromString(applicationId));
  }

  /** Waits for an application to end, which it may do a moment after its run. */
  static ApplicationReport awaitFinalStatus(String applicationId, FinalApplicationStatus expected)
      throws IOException, YarnException {
    eventually().until(() -> report(applicationId).getFinishTime() > 0);
    ApplicationReport report = report(applicationId);
    assertThat(report.getFinalApplicationStatus()).as(report.getDiagnostics()).isEqualTo(expected);
    return report;
  }

  /** Returns the files below an HDFS folder, if it exists. */
  static List<String> filesBelow(String folder) throws IOException {
    List<String> files = new ArrayList<>();
    try {
      for (FileStatus entry : cluster().fileSystem().listStatus(new Path(folder))) {
        String path = entry.getPath().toUri().getPath();
        files.addAll(entry.isFile() ? Collections.singleton(path) : filesBelow(path));
      }
    } catch (FileNotFoundException absent) {
      // Removed meanwhile, or never made.
    }
    return files;
  }

  /** Returns the journal of a run in the default root. It says why earlier attempts ended. */
  static String journalOf(Run run) throws IOException {
    StringBuilder entries = new StringBuilder();
    for (FileStatus entry :
        cluster()
            .fileSystem()
            .globStatus(new Path(homePath(".yarnapp/runs/*/*/" + run.id() + "/0*")))) {
      try (InputStream in = cluster().fileSystem().open(entry.getPath())) {
        entries.append(org.apache.commons.io.IOUtils.toString(in, UTF_8));
      }
    }
    return entries.toString();
  }

  /**
   * Launches a run whose supervisor will be killed. Word of its stop comes from a new JVM, for
   * which the usual silence is too short while other topics keep the machine busy.
   */
  final Run launchToLoseSupervisor(AppSpec.Builder spec) {
    return open(Collections.singletonMap("yarnapp.silence", "100s")).launch(spec.build());
  }
}
