package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Outcome;
import io.yarnapp.Rerun;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client may conclude from a record, whatever its own clock says. */
class EvidenceTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private static final DispatchReport QUEUED =
      new DispatchReport(DispatchReport.Phase.LIVE, "the queue is full");

  private long now = 1_800_000_000_000L;
  private final Ticker clock = offBy(0);
  private final MemoryStore store = new MemoryStore(clock);
  private final SimulatedCluster platform =
      new SimulatedCluster(null, null, store, null) {
        @Override
        public void submit(Journal journal, AppSpec given) {}
      };

  private Ticker offBy(long millis) {
    return new Ticker() {
      @Override
      public long now() {
        return now + millis;
      }

      @Override
      public long elapsed() {
        return now - millis;
      }
    };
  }

  private static AppSpec.Builder keyed() {
    return AppSpec.builder("Main").key("k").restarts(1).rerun(Rerun.FINISHED);
  }

  private Journal launch(AppSpec.Builder spec, Ticker ticker) {
    return new RunLaunch(
            platform.parts(store, Map.of(), ticker), spec.build(), (sent, total) -> {}, null)
        .launch();
  }

  private static Claim lose(Journal journal) throws IOException {
    Claim claim = Records.claim(journal);
    Records.lose(journal, claim, ContainerExit.lost("a lost node"));
    return claim;
  }

  @ParameterizedTest
  @CsvSource({"-1,0", "1,0", "0,-1", "0,1"})
  void aStartTimeoutPassesOnTimeWhicheverClockIsAnHourOff(int launchers, int followers)
      throws Exception {
    String id =
        launch(
                AppSpec.builder("Main").startTimeout(Duration.ofMinutes(10)),
                offBy(launchers * HOUR))
            .known()
            .id();
    now += Duration.ofMinutes(9).toMillis();
    Ticker ticker = offBy(followers * HOUR);
    Journal journal = Journal.open(store, id, ticker).orElseThrow();
    RunReconciler reconciler =
        new RunReconciler(platform.parts(store, Map.of(), ticker), journal, notice -> {});

    reconciler.step("app-1", QUEUED);
    assertThat(journal.known().state()).isEqualTo(RunState.PENDING);

    now += Duration.ofMinutes(2).toMillis();
    reconciler.step("app-1", QUEUED);
    assertThat(journal.known().state()).isEqualTo(RunState.TIMED_OUT);
  }

  @Test
  void aRunThatLostANodeAndThenSucceededCanBeRunAgain() throws IOException {
    Journal first = launch(keyed(), clock);
    lose(first);
    Claim second = Records.claim(first);
    first.update(run -> JournalRules.end(run, second, Ending.of(RunState.SUCCEEDED, "")));

    Outcome outcome = first.known().outcome().orElseThrow();
    assertThat(outcome.stopped()).as("the first attempt's").isFalse();
    assertThat(outcome.outputComplete()).isTrue();
    assertThat(launch(keyed(), clock).known().id()).isNotEqualTo(first.known().id());
  }

  @Test
  void aRerunBesideAnAttemptThatMayBeAliveFailsUntilThatIsKnownToHaveStopped() throws IOException {
    Journal first = launch(keyed().restarts(0), clock);
    Claim lost = lose(first);

    assertThatThrownBy(() -> launch(keyed(), clock))
        .hasMessageContainingAll(first.known().id(), "node-7", "yarnapp release")
        .isInstanceOfSatisfying(
            LaunchException.class, e -> assertThat(e.mayHaveStarted()).isTrue());
    assertThat(launch(keyed().rerun(Rerun.NEVER), clock).known().id())
        .isEqualTo(first.known().id());

    first.files(lost).markStopped();
    assertThat(launch(keyed(), clock).known().id()).isNotEqualTo(first.known().id());
  }

  @Test
  void givingUpOnARestartKeepsTheLastAttemptsState() throws IOException {
    Journal journal = launch(keyed(), clock);
    lose(journal);

    journal.update(
        run -> JournalRules.giveUp(run, "app-1", ClientEndings.neverClaimed(run, "no such queue")));

    Outcome outcome = journal.known().outcome().orElseThrow();
    assertThat(outcome.state()).isEqualTo(RunState.LOST);
    assertThat(outcome.stopped()).isFalse();
    assertThat(outcome.message()).contains("a lost node", "no such queue");
  }

  @Test
  void aListedRunHoldsNoArguments() throws IOException {
    launch(AppSpec.builder("Main").args("long").env("A", "b").name("shown"), clock);

    StatusView listed = new RunReader(store).list(RunFilter.newest(1)).runs.get(0);

    assertThat(listed.name()).isEqualTo("shown");
    assertThat(listed.run.spec().args()).isEmpty();
    assertThat(listed.run.spec().environment()).isEmpty();
  }
}
