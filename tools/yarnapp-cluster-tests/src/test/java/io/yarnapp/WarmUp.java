package io.yarnapp;

import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Has the class archives made before any test of the shared cluster begins. Beside eight tests that
 * takes so long that dozens of JVMs start without one, at twice the cost.
 */
public final class WarmUp implements BeforeAllCallback {
  private static final Set<String> WITHOUT_THE_SHARED_CLUSTER =
      Set.of("browser", "faults", "kerberos", "recipes", "services", "sites", "upgrade");

  /**
   * The JDK reserves 3 GiB of address space to write an archive, and this cluster kills a small
   * container for that.
   */
  private static final AppSpec LARGE =
      AppSpec.command("true").memory(Size.ofGibibytes(3)).placement(Placement.SHARED).build();

  private static boolean done;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    if (Collections.disjoint(context.getTags(), WITHOUT_THE_SHARED_CLUSTER)
        && System.getProperty("test") == null) {
      once();
    }
  }

  private static synchronized void once() throws Exception {
    if (done) {
      return;
    }
    done = true;
    ProcessBuilder command = new ProcessBuilder("../../bin/yarnapp", "--version");
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));

    try (TestProcess archiving = new TestProcess(command, Path.of("target"))) {
      TestCluster cluster = TestCluster.shared();
      for (String backend : List.of("mapreduce", "native-am")) {
        try (Launcher launcher = Launcher.open(backend, cluster.settings())) {
          for (int i = 0; i < 3; i++) {
            launcher.launch(LARGE);
          }
        }
      }
      Awaitility.await()
          .atMost(Duration.ofMinutes(3))
          .until(() ->
              cluster.yarnClient().getApplications().stream()
                      .allMatch(report -> report.getFinishTime() > 0)
                  && cluster.faults().containers().isEmpty());
      archiving.finish().exits(0);
    }
  }
}
