package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.RunFilter;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.internal.Settings;
import io.yarnapp.soak.Client;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.TestCluster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Eight clients, each a process, are the first ever to launch under their folder of records. */
@Tag("faults")
class RacingProcessesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final int CLIENTS = 8;

  static Stream<String> remembered() {
    return Repeats.of(List.of("1000"), List.of("0"));
  }

  @ParameterizedTest(name = "YARN remembers {0} finished applications")
  @MethodSource("remembered")
  void oneKeyStartsOnceAndSeparateKeysAllStart(String remembered) throws Exception {
    try (FaultCluster site =
        CLUSTERS.start(
            TestCluster.builder()
                .setting(Settings.SHORTCUTS_OFF, "class-archive")
                .setting(YarnConfiguration.RM_MAX_COMPLETED_APPLICATIONS, remembered))) {
      race(site, "one-key", Collections.nCopies(CLIENTS, site.trace("shared")));
      List<Trace> separate = new ArrayList<>();
      while (separate.size() < CLIENTS) {
        separate.add(site.trace("own"));
      }
      race(site, "separate-keys", separate);
    }
  }

  private static void race(FaultCluster site, String root, List<Trace> traces) throws Exception {
    Map<String, String> settings = site.settings();
    settings.put("yarnapp.root", root);
    List<Client> clients = new ArrayList<>();
    try (Launcher witness = Launcher.open("native-am", settings)) {
      for (Trace trace : traces) {
        Client client =
            new Client(
                FaultCluster.BACKENDS.get(clients.size() % 2), settings, site.cluster.directory());
        clients.add(client);
        client.order(trace, 0, Placement.AUTO);
      }
      Set<Trace> distinct = new LinkedHashSet<>(traces);
      distinct.forEach(trace -> trace.release(0));
      FaultCluster.await("every client's answer")
          .until(
              () -> distinct.stream().mapToInt(trace -> trace.answers().size()).sum() == CLIENTS);
      site.awaitQuiet();

      assertThat(witness.list(RunFilter.newest(100))).hasSameSizeAs(distinct);
      for (Trace trace : distinct) {
        assertThat(trace.starts()).containsExactly("fresh");
        assertThat(trace.answers()).allMatch(answer -> answer.startsWith("SUCCEEDED"));
      }
    } finally {
      clients.forEach(Client::close);
    }
  }
}
