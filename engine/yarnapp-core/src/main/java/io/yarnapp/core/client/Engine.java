package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Cleanup;
import io.yarnapp.Launcher;
import io.yarnapp.Rerun;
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
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The one implementation of {@link Launcher}. A backend's {@code open} returns one. */
public final class Engine implements Launcher {
  private final Store store;
  private final Platform platform;
  private final LauncherSettings settings;
  private final StoreCalls calls;
  private final Timings timings;
  private final Watcher watcher;
  private final Upkeep upkeep;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile Consumer<String> notices = notice -> {};

  /** Takes over the platform, which it closes when it is closed or cannot be created. */
  public Engine(Store store, Platform platform, Map<String, String> settings) {
    this.store = store;
    this.platform = platform;
    this.settings = new LauncherSettings(settings, platform);
    calls = new StoreCalls(store);
    try {
      timings = new Timings(settings);
    } catch (YarnAppException e) {
      platform.close();
      throw e;
    }
    upkeep = new Upkeep(store, platform, timings, Ticker.SYSTEM);
    watcher = new Watcher(store, platform, this::stewardOf);
  }

  private Steward stewardOf(Journal journal) {
    return new Steward(
        store,
        journal,
        platform,
        timings,
        Ticker.SYSTEM,
        settings,
        notice -> notices.accept(notice));
  }

  /**
   * Sets who hears, on any thread, what a person at a terminal should: as that a run is submitted
   * again.
   */
  public void onNotice(Consumer<String> listener) {
    notices = listener;
  }

  @Override
  public Run launch(AppSpec spec, UploadListener listener) {
    watcher.checkOpen();
    AppSpec full = settings.addTo(spec);
    LaunchCall call = new LaunchCall(store, platform, timings, spec, notices);
    Admission admission =
        new Admission(
            store,
            platform,
            timings,
            Ticker.SYSTEM,
            full,
            settings.credentialsIn(full),
            call.relayTo(listener));
    Journal journal = call.run(admission);
    Watched run = watcher.watch(journal);
    run.steward.offer(full);
    if (admission.made(journal) && !admission.accepted()) {
      awaitAcceptance(run, admission);
    }
    upkeep.startIfDue();
    RunHandle handle = new RunHandle(run, !admission.made(journal), watcher, calls, timings);
    // A run that was lost before this launch has ended, though no client had been there to say so.
    boolean lost = handle.attached() && spec.rerun() != Rerun.NEVER && handle.settlesAsLost();
    return lost ? launch(spec, listener) : handle;
  }

  // The caller may exit once launch returns, and then nobody would submit again.
  private void awaitAcceptance(Watched run, Admission admission) {
    // Past the start timeout the watcher ends the run, which takes it a round.
    long deadline =
        Math.max(
            admission.deadline(),
            Ticker.SYSTEM.elapsed() + Math.min(timings.patience.toMillis(), Report.ASKING_MILLIS));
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
    return find(idOrKey, StoreCalls.UNLIMITED).map(Run.class::cast);
  }

  /** As {@link #find(String)}, but gives up after this many milliseconds. */
  public Optional<RunHandle> find(String idOrKey, long millis) {
    return call("look up the run \"" + idOrKey + "\" in", millis, () -> open(idOrKey))
        .map(found -> new RunHandle(watcher.watch(found), true, watcher, calls, timings));
  }

  private Optional<Journal> open(String idOrKey) throws IOException {
    Optional<Journal> journal =
        RunIds.isId(idOrKey) ? Journal.open(store, idOrKey, Ticker.SYSTEM) : Optional.empty();
    return journal.isPresent() ? journal : new Keys(store).latest(idOrKey, Ticker.SYSTEM);
  }

  @Override
  public boolean release(String key) {
    find(key, StoreCalls.UNLIMITED).ifPresent(RunHandle::settlesAsLost);
    return call(
        "release the key \"" + key + "\" in",
        StoreCalls.UNLIMITED,
        () -> new Keys(store).releaseEnded(key, Ticker.SYSTEM));
  }

  @Override
  public List<RunStatus> list(RunFilter filter) {
    Listing listing = new Listing(store, platform);
    return listing.withReports(
        call("list the runs in", StoreCalls.UNLIMITED, () -> listing.recorded(filter)));
  }

  @Override
  public Cleanup clean(Duration olderThan, boolean dryRun) {
    if (olderThan.isNegative()) {
      throw new IllegalArgumentException("An age cannot be negative: " + olderThan);
    }
    return call(
        "clean",
        StoreCalls.UNLIMITED,
        new Cleaner(store, platform, Ticker.SYSTEM, olderThan, dryRun)::clean);
  }

  private <T> T call(String action, long millis, Callable<T> work) {
    watcher.checkOpen();
    try {
      return calls.within(millis, work);
    } catch (IOException e) {
      throw new YarnAppException("Cannot " + action + " " + this + ": " + Texts.cause(e), e);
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
