package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.HadoopUser;
import io.yarnapp.testkit.contract.programs.Stage;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;

/** A program uses the cluster as the user who launched it. */
public abstract class YarnHadoopContract extends YarnContract {
  protected YarnHadoopContract(Subject subject) {
    super(subject);
  }

  /** Returns what YARN shows for the application of a run that was cancelled while it ran. */
  protected FinalApplicationStatus statusAfterCancel() {
    return FinalApplicationStatus.KILLED;
  }

  @Test
  void itWritesToHdfsAndSubmitsAJobThatACancelKillsToo() throws Exception {
    Stage stage = newStage();
    Path file = new Path(homePath("private-" + UUID.randomUUID()), "line.txt");
    cluster().fileSystem().mkdirs(file.getParent(), new FsPermission("700"));

    Run run =
        launcher.launch(
            spec(HadoopUser.class, stage)
                .args(file.toString())
                .setting("contract.line", "微博")
                .build());

    awaitEvent(run, stage, HadoopUser.SUBMITTED);
    awaitEvent(run, stage, HadoopUser.MAPPED);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    String job = stage.marks(HadoopUser.SUBMITTED).get(0);
    assertThat(stage.marks(HadoopUser.MAPPED)).containsExactly("微博");
    assertThat(cluster().fileSystem().getFileStatus(file).getOwner()).isEqualTo(user);
    assertThat(report(job).getUser()).isEqualTo(user);
    assertThat(run.status().trackingUrl().orElse("")).contains(run.status().applicationId());

    run.cancel();

    awaitState(run, RunState.CANCELLED);
    awaitFinalStatus(job, FinalApplicationStatus.KILLED);
    assertThat(awaitFinalStatus(run.status().applicationId(), statusAfterCancel()).getDiagnostics())
        .contains("CANCELLED");
  }
}
