package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.RunFilter;
import io.yarnapp.bench.soak.Client;
import io.yarnapp.bench.soak.Trace;
import io.yarnapp.testkit.TestCluster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Eight clients, each a process, are the first ever to launch under their folder of records. */
@Tag("faults")
class RacingProcessesTest {
  private static final int CLIENTS = 8;

  @ParameterizedTest(name = "YARN remembers {0} finished applications")
  @ValueSource(strings = {"1000", "0"})
  void oneKeyStartsOnceAndSeparateKeysAllStart(String remembered) throws Exception {
    try (Stage stage =
        new Stage(
            TestCluster.builder()
                .setting(YarnConfiguration.RM_MAX_COMPLETED_APPLICATIONS, remembered))) {
      race(stage, "one-key", Collections.nCopies(CLIENTS, stage.trace("shared")));
      List<Trace> separate = new ArrayList<>();
      while (separate.size() < CLIENTS) {
        separate.add(stage.trace("own"));
      }
      race(stage, "separate-keys", separate);
    }
  }

  private static void race(Stage stage, String root, List<Trace> traces) throws Exception {
    Map<String, String> settings = stage.settings();
    settings.put("yarnapp.root", root);
    List<Client> clients = new ArrayList<>();
    try (Launcher witness = Launcher.open("native-am", settings)) {
      for (Trace trace : traces) {
        Client client =
            new Client(Stage.BACKENDS.get(clients.size() % 2), settings, stage.cluster.directory());
        clients.add(client);
        client.order(trace, 0, Placement.AUTO);
      }
      Set<Trace> distinct = new LinkedHashSet<>(traces);
      distinct.forEach(trace -> trace.release(0));
      Stage.await("every client's answer")
          .until(
              () ->
                  distinct.stream().mapToInt(trace -> Client.answers(trace).size()).sum()
                      == CLIENTS);
      stage.awaitQuiet();

      assertThat(witness.list(RunFilter.newest(100))).hasSameSizeAs(distinct);
      for (Trace trace : distinct) {
        assertThat(trace.starts()).containsExactly("fresh");
        assertThat(Client.answers(trace)).allMatch(answer -> answer.startsWith("SUCCEEDED"));
      }
    } finally {
      clients.forEach(Client::close);
    }
  }
}
