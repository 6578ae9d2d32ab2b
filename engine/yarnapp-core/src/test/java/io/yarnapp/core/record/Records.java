package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Ticker;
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
      Store store, AppSpec.Builder builder, Ticker ticker, Shipment... files) throws IOException {
    AppSpec spec = builder.build();
    String id = RunIds.create(ticker.now());
    RunFolders.make(store, id);
    Fields first =
        Rules.launch(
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
    RunRecord run = journal.known();
    Fields details =
        AttemptFiles.handOver(run.lastClaim().map(journal::files).orElse(null))
            .put("supervisor", "s")
            .put("container", "c")
            .put("host", "node-7");
    return journal
        .update(now -> Rules.claim(now, run.submission().application, run.claims().size(), details))
        .openClaim()
        .orElseThrow();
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
