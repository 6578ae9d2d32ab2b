package io.yarnapp.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Rerun;
import io.yarnapp.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of the instances that a rerun keeps. */
class InheritanceTest {
  @TempDir Path folder;

  /**
   * An instance fails until there is a file of its number, and waits while there is one named
   * "hold".
   */
  private AppSpec.Builder days() {
    return AppSpec.command("sh")
        .args(
            "-c",
            "echo $YARNAPP_INSTANCE; while [ -e $0/hold ]; do sleep 0.05; done; test -e $0/$YARNAPP_INSTANCE",
            folder.toString())
        .instances(3)
        .key("days")
        .rerun(Rerun.FAILED);
  }

  private Run launchAfterMending(Launcher launcher, int instance, AppSpec.Builder spec)
      throws IOException {
    Files.createFile(folder.resolve(Integer.toString(instance)));
    return launcher.launch(spec.build());
  }

  @Test
  void earlierRunsAreCleanedOnlyWithTheirHeir() throws Exception {
    try (Launcher launcher = Launcher.open("local")) {
      assertThat(launchAfterMending(launcher, 0, days()).await().attempts()).isEqualTo(3);
      assertThat(launchAfterMending(launcher, 1, days()).await().attempts()).isEqualTo(2);
      Path hold = Files.createFile(folder.resolve("hold"));
      Run last = launchAfterMending(launcher, 2, days());

      assertThat(launcher.clean(Duration.ZERO, false).runs()).isZero();

      Files.delete(hold);
      assertThat(last.await().message())
          .isEqualTo("All 3 instances succeeded, 2 of them in earlier runs");
      assertThat(last.stdout()).isEqualTo("[0] 0\n[1] 1\n[2] 2\n");
      assertThat(launcher.clean(Duration.ZERO, true).runs()).isEqualTo(3);
      assertThat(launcher.clean(Duration.ZERO, false).runs()).isEqualTo(3);
    }
  }

  @Test
  void filesThatAnEarlierRunDidNotCollectAreNotPassedOverInSilence() throws Exception {
    try (Launcher launcher = Launcher.open("local")) {
      launchAfterMending(launcher, 0, days()).await();
      Run second = launchAfterMending(launcher, 1, days().collect("*"));
      second.await();

      assertThatThrownBy(() -> second.fetch(folder))
          .hasMessageContainingAll("instance 0 succeeded in the run", "which collected none");
    }
  }
}
