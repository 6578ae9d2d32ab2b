package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.PoolSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.TokenUser;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that last longer than Hadoop lets a token live. */
@Tag("kerberos")
class TokenLifetimeTest {
  private static final int LIFETIME_SECONDS = 45;

  @Test
  void aRunWithAKeytabCarriesOnAPoolRetiresAndAnyOtherRunEndsWithTheCause(@TempDir Path folder)
      throws Exception {
    ClusterBuilder builder =
        TestCluster.builder()
            .kerberos(Duration.ofMinutes(10))
            .setting("ipc.client.connection.maxidletime", "300");
    for (String issuer : List.of("dfs.namenode.", "yarn.resourcemanager.")) {
      builder
          .setting(issuer + "delegation.token.max-lifetime", LIFETIME_SECONDS + "000")
          .setting(issuer + "delegation.token.renew-interval", LIFETIME_SECONDS + "000");
    }
    try (TestCluster cluster = builder.start();
        Launcher job = Launcher.open("mapreduce", cluster.settings());
        Launcher own = Launcher.open("native-am", cluster.settings())) {
      AppSpec plain =
          AppSpec.builder(TokenUser.class)
              .args(folder.toString(), "" + (LIFETIME_SECONDS + 5))
              .retries(1)
              .restarts(1)
              .build();
      AppSpec.Builder lasting =
          plain.toBuilder()
              .keytab(
                  cluster.settings().get(Settings.PRINCIPAL),
                  Path.of(cluster.settings().get(Settings.KEYTAB)));
      List<Run> ending = List.of(started(job.launch(plain)), started(own.launch(plain)));
      List<Run> carryingOn = new ArrayList<>();
      own.startPool(PoolSpec.named("short").workers(1));
      String firstPool = own.pools().get(0).applicationId();
      for (Placement placement : List.of(Placement.SEPARATE, Placement.SHARED)) {
        carryingOn.add(started(job.launch(lasting.placement(placement).build())));
        carryingOn.add(started(own.launch(lasting.build())));
      }

      for (Run run : ending) {
        Outcome outcome = run.await(Duration.ofMinutes(3));
        assertThat(outcome.state()).as(outcome.message()).isEqualTo(RunState.TIMED_OUT);
        assertThat(outcome.message()).contains("maximum lifetime", "--ship-keytab");
        assertThat(outcome.attempts()).isOne();
      }
      // The pool has ended in good time, and its successor has new tokens.
      awaitSuccessOf(cluster, firstPool);
      Run pooled = own.launch(AppSpec.command("true").pool("short").build());
      assertThat(pooled.await(Duration.ofMinutes(3)).state()).isEqualTo(RunState.SUCCEEDED);
      for (Run run : carryingOn) {
        Outcome outcome = run.await(Duration.ofMinutes(3));
        assertThat(outcome.state())
            .as("%s%n%s", outcome, outcome.stderrTail())
            .isEqualTo(RunState.SUCCEEDED);
        assertThat(outcome.attempts()).isOne();
        awaitSuccessOf(cluster, run.status().applicationId());
      }
    }
  }

  /** Containers that all start at once can use up so short a lifetime before any program runs. */
  private static Run started(Run run) {
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> run.status().state() != RunState.PENDING);
    return run;
  }

  private static void awaitSuccessOf(TestCluster cluster, String application) {
    ApplicationId id = ApplicationId.fromString(application);
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() ->
            assertThat(cluster.yarnClient().getApplicationReport(id).getFinalApplicationStatus())
                .isEqualTo(FinalApplicationStatus.SUCCEEDED));
  }
}
