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
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Fate;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client may conclude from a record, whatever its own clock says. */
class EvidenceTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final Timings TIMINGS = new Timings(Map.of());
  private static final Report QUEUED = new Report(Report.Phase.LIVE, "the queue is full");

  private long now = 1_800_000_000_000L;
  private final Ticker clock = offBy(0);
  private final MemoryStore store = new MemoryStore(clock);
  private final Platform platform =
      new SimulatedPlatform(null, null, store, null) {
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
    return new Admission(
            store, platform, TIMINGS, ticker, spec.build(), Set.of(), (sent, total) -> {})
        .launch();
  }

  private static Claim lose(Journal journal) throws IOException {
    Claim claim = Records.claim(journal);
    Fate.settle(journal, claim, "a lost node", (run, attempt) -> {});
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
            .id;
    now += Duration.ofMinutes(9).toMillis();
    Ticker ticker = offBy(followers * HOUR);
    Journal journal = Journal.open(store, id, ticker).orElseThrow();
    Steward steward =
        new Steward(
            store,
            journal,
            platform,
            TIMINGS,
            ticker,
            new LauncherSettings(Map.of(), platform),
            notice -> {});

    steward.step("app-1", QUEUED);
    assertThat(journal.known().state()).isEqualTo(RunState.PENDING);

    now += Duration.ofMinutes(2).toMillis();
    steward.step("app-1", QUEUED);
    assertThat(journal.known().state()).isEqualTo(RunState.TIMED_OUT);
  }

  @Test
  void aRunThatLostANodeAndThenSucceededCanBeRunAgain() throws IOException {
    Journal first = launch(keyed(), clock);
    lose(first);
    Claim second = Records.claim(first);
    first.update(run -> Rules.end(run, second, Ending.of(RunState.SUCCEEDED, "")));

    Outcome outcome = first.known().outcome().orElseThrow();
    assertThat(outcome.stopped()).as("the first attempt's").isFalse();
    assertThat(outcome.outputComplete()).isTrue();
    assertThat(launch(keyed(), clock).known().id).isNotEqualTo(first.known().id);
  }

  @Test
  void aRerunBesideAnAttemptThatMayBeAliveFailsUntilThatIsKnownToHaveStopped() throws IOException {
    Journal first = launch(keyed().restarts(0), clock);
    Claim lost = lose(first);

    assertThatThrownBy(() -> launch(keyed(), clock))
        .hasMessageContainingAll(first.known().id, "node-7", "yarnapp release")
        .isInstanceOfSatisfying(
            LaunchException.class, e -> assertThat(e.mayHaveStarted()).isTrue());
    assertThat(launch(keyed().rerun(Rerun.NEVER), clock).known().id).isEqualTo(first.known().id);

    first.files(lost).markStopped();
    assertThat(launch(keyed(), clock).known().id).isNotEqualTo(first.known().id);
  }

  @Test
  void givingUpOnARestartKeepsTheLastAttemptsState() throws IOException {
    Journal journal = launch(keyed(), clock);
    lose(journal);

    journal.update(run -> Rules.giveUp(run, "app-1", Endings.neverClaimed(run, "no such queue")));

    Outcome outcome = journal.known().outcome().orElseThrow();
    assertThat(outcome.state()).isEqualTo(RunState.LOST);
    assertThat(outcome.stopped()).isFalse();
    assertThat(outcome.message()).contains("a lost node", "no such queue");
  }

  @Test
  void aListedRunHoldsNoArguments() throws IOException {
    launch(AppSpec.builder("Main").args("long").env("A", "b").name("shown"), clock);

    StatusView listed = new Listing(store, platform).recorded(RunFilter.newest(1)).get(0);

    assertThat(listed.name()).isEqualTo("shown");
    assertThat(listed.run.spec.args()).isEmpty();
    assertThat(listed.run.spec.environment()).isEmpty();
  }
}
