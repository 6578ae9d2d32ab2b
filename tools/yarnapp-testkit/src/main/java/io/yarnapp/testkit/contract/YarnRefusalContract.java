package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.YarnAppException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** What a cluster cannot give is refused by name, and a launch that fails leaves nothing behind. */
abstract class YarnRefusalContract extends YarnContract {
  YarnRefusalContract(Subject subject) {
    super(subject);
  }

  private AppSpec.Builder anyProgram() throws IOException {
    return subject.apart(shell("true", newStage()), "never-" + UUID.randomUUID());
  }

  @Test
  void anUnknownQueueIsRefusedAndLeavesNoStagingFiles() throws IOException {
    Map<String, String> root = subject.freshRoot(newFolder());

    assertRefused(open(root), anyProgram().queue("hvie"), "hvie");

    assertThat(filesBelow(root.get("yarnapp.root") + "/staging")).isEmpty();
  }

  @Test
  void moreMemoryThanAContainerMayHaveIsRefused() throws IOException {
    assertRefused(launcher, anyProgram().memory(Size.ofGibibytes(12)), "12 GiB", "8 GiB", "memory");
  }

  @Test
  void whatNoNodeHasIsRefused() throws IOException {
    assertRefused(launcher, anyProgram().vcores(9999), "9999");
    assertRefused(launcher, anyProgram().nodeLabel("quantum"), "quantum");
    assertRefused(launcher, anyProgram().resource("example.com/gadget", 1), "example.com/gadget");
  }

  @Test
  void withNoHadoopConfigurationNothingRuns() throws IOException {
    Map<String, String> empty =
        Collections.singletonMap("yarnapp.conf.dir", newFolder().toString());
    AppSpec spec = anyProgram().build();

    assertThatThrownBy(
            () -> {
              try (Launcher unconfigured = Launcher.open(subject.backend(), empty)) {
                unconfigured.launch(spec);
              }
            })
        .isInstanceOf(YarnAppException.class)
        .hasMessageContaining("HADOOP_CONF_DIR");
  }

  @Test
  void aUserWithNoHomeFolderIsToldWhichSettingMovesIt() throws IOException {
    AppSpec spec = anyProgram().build();
    assertThatThrownBy(() -> open(cluster().settings("newcomer")).launch(spec))
        .isInstanceOf(YarnAppException.class)
        .hasMessageContainingAll("/user/newcomer", "yarnapp.root");
  }

  @Test
  void anInterruptedUploadStartsNothingAndLeavesNoStagingFiles() throws Exception {
    Map<String, String> root = subject.freshRoot(newFolder());
    Launcher own = open(root);
    Path large = Files.write(newFolder().resolve("large.bin"), new byte[32 << 20]);
    String name = "interrupted-" + UUID.randomUUID();
    AppSpec spec = anyProgram().name(name).file(large).build();
    FutureTask<Run> launch =
        new FutureTask<>(
            () -> own.launch(spec, (sent, total) -> Thread.currentThread().interrupt()));

    new Thread(launch, "contract-upload").start();

    assertThatThrownBy(launch::get)
        .cause()
        .isInstanceOfSatisfying(
            LaunchException.class, e -> assertThat(e.mayHaveStarted()).isFalse());
    assertThat(filesBelow(root.get("yarnapp.root") + "/staging")).isEmpty();
    assertThat(own.list(RunFilter.newest(1).inState(RunState.PENDING, RunState.RUNNING))).isEmpty();
    assertThat(cluster().yarnClient().getApplications())
        .noneMatch(app -> app.getName().contains(name));
  }
}
