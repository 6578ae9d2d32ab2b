package io.yarnapp.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.client.RunHandle;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scheduler's unit tests see users kept apart as a cluster would keep them. */
class UsersTest {
  private final Launcher launcher =
      Launcher.open("local", Map.of("db.password", "the scheduler's"));

  @AfterEach
  void close() {
    launcher.close();
  }

  @Test
  void eachUserHasTheirOwnKeysAndRuns() throws Exception {
    AppSpec spec = AppSpec.command("true").key("daily").token("hive").build();
    Run ann = launcher.as("ann").launch(spec);
    Run bob = launcher.as("bob").launch(spec);

    assertThat(ann.await().succeeded()).isTrue();
    assertThat(bob.attached()).isFalse();
    assertThat(launcher.as("ann").launch(spec).id()).isEqualTo(ann.id());
    assertThat(launcher.as("bob").find(ann.id())).isEmpty();
    assertThat(launcher.list(RunFilter.newest(9))).isEmpty();
    assertThat(ann.status().spec().orElseThrow().tokens()).containsExactly("hive");
  }

  @Test
  void aUserGetsNeitherTheLaunchersCredentialsNorItsVariables() throws Exception {
    Run run =
        launcher
            .as("ann")
            .launch(AppSpec.command("true").secretEnv("PATH", "/bin:/usr/bin").build());
    run.await();

    assertThat(((RunHandle) run).record().secretNames().all()).containsExactly("PATH");
    assertThatThrownBy(() -> launcher.as("ann").rerun(run.id()))
        .hasMessageContainingAll("give these again", "PATH");
  }

  @Test
  void aLauncherWithAProxyUserIsThatUser(@TempDir Path root) throws Exception {
    AppSpec spec = AppSpec.command("true").key("daily").build();
    try (Launcher ann =
            Launcher.open(
                "local",
                Map.of(
                    "yarnapp.root",
                    root.toString(),
                    "yarnapp.proxy.user",
                    "ann",
                    "db.password",
                    "the scheduler's"));
        Launcher own = Launcher.open("local", Map.of("yarnapp.root", root.toString()))) {
      Run run = ann.launch(spec);
      run.await();

      assertThat(((RunHandle) run).record().secretNames().all()).isEmpty();
      assertThat(own.as("ann").attach("daily").id()).isEqualTo(run.id());
      assertThat(own.find("daily")).isEmpty();
      assertThat(ann.as("ann").find("daily")).isPresent();
      Run secret = ann.launch(AppSpec.command("true").secretEnv("PATH", "/bin:/usr/bin").build());
      secret.await();
      assertThatThrownBy(() -> ann.rerun(secret.id()))
          .hasMessageContainingAll("give these again", "PATH");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ann", "../bob", "a/b", "a\nb", "${user.name}"})
  void aNameThatCouldLeadElsewhereIsRefused(String name) {
    assertThatThrownBy(() -> launcher.as(name))
        .isInstanceOf(YarnAppException.class)
        .hasMessageContaining("not a valid proxy user");
  }
}
