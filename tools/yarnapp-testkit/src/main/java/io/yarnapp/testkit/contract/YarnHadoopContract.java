package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.programs.HadoopUser;
import io.yarnapp.testkit.contract.programs.Stage;
import java.nio.file.Files;
import java.util.Collections;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Test;

/** A program uses the cluster as the user who launched it. */
public abstract class YarnHadoopContract extends YarnContract {
  protected YarnHadoopContract(Subject subject) {
    super(subject);
  }

  private FinalApplicationStatus statusAfterCancel() {
    return subject.showsCancelAsKilled()
        ? FinalApplicationStatus.KILLED
        : FinalApplicationStatus.FAILED;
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
    if (subject.isPooled()) {
      assertThat(report(run.status().applicationId()).getYarnApplicationState())
          .isEqualTo(YarnApplicationState.RUNNING);
    } else {
      assertThat(
              awaitFinalStatus(run.status().applicationId(), statusAfterCancel()).getDiagnostics())
          .contains("CANCELLED");
    }
  }

  @Test
  void itTakesJarsAndFilesThatAreAlreadyOnHdfs() throws Exception {
    java.nio.file.Path local = newFolder();
    String source =
        "import java.nio.file.*; public class Cat { public static void main(String[] names) throws Exception {"
            + " for (String name : names) Files.copy(Paths.get(name), System.out); System.out.flush(); } }";
    java.nio.file.Path shipped = Files.createDirectory(local.resolve("shipped"));
    Fixtures.zip(
        Fixtures.compile(local, Collections.singletonMap("Cat", source)),
        shipped.resolve("cat-1.0.jar"));
    Fixtures.write(shipped.resolve("a, b.txt"), "file ");
    Fixtures.write(local.resolve("inner.txt"), "archive");
    assertThat(
            new ProcessBuilder("tar", "czf", "shipped/data.tar.gz", "inner.txt")
                .directory(local.toFile())
                .start()
                .waitFor())
        .isZero();
    String folder = homePath("shipped-" + UUID.randomUUID());
    cluster().fileSystem().copyFromLocalFile(new Path(shipped.toUri()), new Path(folder));

    Run run =
        launcher.launch(
            subject
                .place(AppSpec.builder("Cat"))
                .jar("hdfs://" + folder + "/cat-*.jar")
                .file("hdfs://" + folder + "/a, b.txt")
                .archive("hdfs://" + folder + "/data.tar.gz", "data")
                .args("a, b.txt", "data/inner.txt")
                .build());

    awaitState(run, RunState.SUCCEEDED);
    assertThat(run.stdout()).isEqualTo("file archive");
    assertRefused(
        launcher, AppSpec.builder("Cat").jar("hdfs://" + folder + "/dog-*.jar"), "dog-*.jar");
  }
}
