package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Writes records for tests, by the engine's own rules. */
public final class Records {
  private Records() {}

  /** Starts a run whose application has the spec's name. */
  public static Journal launch(
      Store store, AppSpec.Builder builder, Ticker ticker, ShippedFile... files)
      throws IOException {
    AppSpec spec = builder.build();
    String id = RunIds.create(ticker.now());
    RunFolders.make(store, id);
    LaunchEntry first =
        LaunchEntry.of(
            spec,
            Set.of(),
            List.of(files),
            new Submission(spec.name(), "any", List.of()),
            Duration.ofSeconds(1));
    Journal journal = Journal.create(store, id, first, ticker.now(), ticker);
    if (spec.key().isPresent()) {
      new Keys(store).take(spec.key().get(), null, id);
    }
    return journal;
  }

  public static Claim claim(Journal journal) throws IOException {
    return claim(journal, "c");
  }

  public static Claim claim(Journal journal, String container) throws IOException {
    RunRecord run = journal.known();
    ClaimEntry details =
        AttemptReader.nextClaim(journal, run)
            .supervisor("s")
            .container(container)
            .host("node-7")
            .build();
    return journal
        .update(now ->
            JournalRules.claim(now, run.submission().application, run.claims().size(), details))
        .openClaim()
        .orElseThrow();
  }

  /** Ends an attempt as a judge does who has no jobs to stop. */
  public static void lose(Journal journal, Claim claim, ContainerExit exit) throws IOException {
    new LossJudge(journal, Ticker.SYSTEM, (run, attempt) -> {}).settle(claim, exit);
  }

  /** Returns a clock whose elapsed time passes only by sleeping, which takes no time. */
  public static Ticker simulatedClock() {
    return new Ticker() {
      private long elapsed;

      @Override
      public long elapsed() {
        return elapsed;
      }

      @Override
      public void sleep(long millis) {
        elapsed += millis;
      }
    };
  }

  /** Returns a clock that shows this time of day. */
  public static Ticker at(long time) {
    return new Ticker() {
      @Override
      public long now() {
        return time;
      }
    };
  }
}
