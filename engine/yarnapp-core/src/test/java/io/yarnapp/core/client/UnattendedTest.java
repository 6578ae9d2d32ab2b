package io.yarnapp.core.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose application has gone while no client was there. */
class UnattendedTest {
  @TempDir Path folder;
  private Store store;
  private final Map<String, DispatchReport> reports = new HashMap<>();
  private boolean down;

  private final Dispatcher platform =
      new SimulatedCluster(null, null, null, null) {
        @Override
        public Map<String, DispatchReport> live() {
          if (down) {
            throw new IllegalStateException("no answer");
          }
          return reports;
        }

        @Override
        public DispatchReport report(String application) {
          return new DispatchReport(DispatchReport.Phase.UNKNOWN, "");
        }
      };

  @BeforeEach
  void openStore() throws IOException {
    store = new DiskStore(folder);
  }

  private Journal running(String name, long time) throws IOException {
    Journal journal = Records.launch(store, AppSpec.builder(name), Records.at(time));
    Records.claim(journal);
    return journal;
  }

  private List<RunStatus> list() throws IOException {
    return ReportLookup.addTo(
        new RunReader(store).list(RunFilter.newest(5)).runs,
        new LauncherParts(store, (spec, listener) -> List.of(), platform, Map.of(), Ticker.SYSTEM));
  }

  @Test
  void theListTellsThemFromLiveOnesAndChangesNothing() throws IOException {
    Journal gone = running("Gone", 1000);
    running("Live", 2000);
    reports.put("Live", new DispatchReport(DispatchReport.Phase.LIVE, "", "http://page"));

    List<RunStatus> runs = list();

    assertThat(runs).extracting(RunStatus::name).containsExactly("Live", "Gone");
    assertThat(runs.get(0).waitingFor()).isEmpty();
    assertThat(runs.get(0).trackingUrl()).contains("http://page");
    assertThat(runs.get(1).waitingFor().orElseThrow()).contains("application is gone");
    assertThat(gone.read().state()).isEqualTo(RunState.RUNNING);
  }

  @Test
  void anOutageIsNamedAndDoesNotFailTheList() throws IOException {
    running("Any", 1000);
    down = true;

    assertThat(list()).extracting(RunStatus::waitingFor).containsExactly(Optional.of("no answer"));
  }

  @Test
  void aKillForMemoryKeepsTheEndOfStandardError() throws IOException {
    Journal journal = running("Hog", 1000);
    Claim claim = journal.known().openClaim().orElseThrow();
    try (OutputStream out = journal.files(claim).writeOutput(Channel.STDERR, false)) {
      out.write(("x".repeat(9000) + "last words").getBytes(UTF_8));
    }

    Records.lose(journal, claim, new ContainerExit(ContainerExit.Cause.OUT_OF_MEMORY, ""));

    Outcome outcome = journal.known().outcome().orElseThrow();
    assertThat(outcome.state()).isEqualTo(RunState.FAILED);
    assertThat(outcome.stderrTail()).hasSize(4096).endsWith("last words");
  }
}
