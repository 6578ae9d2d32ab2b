package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Cleanup;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.UploadListener;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The one implementation of {@link Launcher}. A backend's {@code open} returns one. */
public final class Engine implements Launcher {
  private final Store store;
  private final Platform platform;
  private final Map<String, String> settings;
  private final Timings timings;
  private final Watcher watcher;
  private final Upkeep upkeep;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Takes over the platform, which it closes when it is closed or cannot be created. */
  public Engine(Store store, Platform platform, Map<String, String> settings) {
    this.store = store;
    this.platform = platform;
    this.settings = settings;
    try {
      timings = new Timings(settings);
    } catch (YarnAppException e) {
      platform.close();
      throw e;
    }
    upkeep = new Upkeep(store, platform, timings, Ticker.SYSTEM);
    watcher =
        new Watcher(
            platform, journal -> new Steward(store, journal, platform, timings, Ticker.SYSTEM));
  }

  @Override
  public Run launch(AppSpec spec, UploadListener listener) {
    watcher.checkOpen();
    Admission admission =
        new Admission(store, platform, timings, Ticker.SYSTEM, withSettings(spec), listener);
    Journal journal = admission.launch();
    Watched run = watcher.watch(journal);
    run.steward.offer(spec);
    if (admission.made(journal) && !admission.accepted()) {
      awaitAcceptance(run, admission);
    }
    upkeep.startIfDue();
    return new RunHandle(run, !admission.made(journal), watcher, platform, timings);
  }

  /** Lets the launcher's own settings travel in the record, below the spec's. */
  private AppSpec withSettings(AppSpec spec) {
    AppSpec.Builder merged = spec.toBuilder();
    settings.forEach(
        (name, value) -> {
          if (!name.startsWith("yarnapp.") && !spec.settings().containsKey(name)) {
            merged.setting(name, value);
          }
        });
    return merged.build();
  }

  // The caller may exit once launch returns, and then nobody would submit again.
  private void awaitAcceptance(Watched run, Admission admission) {
    long deadline = Ticker.SYSTEM.elapsed() + timings.patience.toMillis();
    try {
      while (!run.accepted()) {
        if (Ticker.SYSTEM.elapsed() > deadline || run.outcome.isCompletedExceptionally()) {
          throw admission.failure(
              run.waitingFor().orElse("the cluster did not confirm the submission"), null);
        }
        Thread.sleep(50);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw admission.failure("the launch was interrupted", e);
    }
  }

  @Override
  public Optional<Run> find(String idOrKey) {
    watcher.checkOpen();
    try {
      Optional<Journal> journal =
          RunIds.isId(idOrKey) ? Journal.open(store, idOrKey, Ticker.SYSTEM) : Optional.empty();
      if (!journal.isPresent()) {
        journal = new Keys(store).latest(idOrKey, Ticker.SYSTEM);
      }
      return journal.map(
          found -> new RunHandle(watcher.watch(found), true, watcher, platform, timings));
    } catch (IOException e) {
      throw new YarnAppException(
          "Cannot look up the run \"" + idOrKey + "\" in " + this + ": " + Texts.cause(e), e);
    }
  }

  @Override
  public List<RunStatus> list(RunFilter filter) {
    watcher.checkOpen();
    try {
      return new Listing(store, platform).of(filter);
    } catch (IOException e) {
      throw new YarnAppException("Cannot list the runs in " + this + ": " + Texts.cause(e), e);
    }
  }

  @Override
  public Cleanup clean(Duration olderThan, boolean dryRun) {
    watcher.checkOpen();
    if (olderThan.isNegative()) {
      throw new IllegalArgumentException("An age cannot be negative: " + olderThan);
    }
    try {
      return new Cleaner(store, platform, Ticker.SYSTEM, olderThan, dryRun).clean();
    } catch (IOException e) {
      throw new YarnAppException("Cannot clean " + store.locate("") + ": " + Texts.cause(e), e);
    }
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      platform.stopRuns();
      watcher.close();
      upkeep.close();
      platform.close();
    }
  }

  /** Returns where the records are. */
  @Override
  public String toString() {
    return store.locate("");
  }
}
