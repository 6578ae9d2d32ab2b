package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Cleanup;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.PoolSpec;
import io.yarnapp.PoolStatus;
import io.yarnapp.Rerun;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.UploadListener;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.cleaning.BackgroundCleaner;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.pool.PoolClient;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Launcher}. A backend's {@code open} returns one. */
public final class Engine implements Launcher {
  private static final long CLAIM_MILLIS = 250;

  private final LauncherParts parts;
  private final RunReader reader;
  private final StoreCalls calls;
  private final RunWatcher watcher;
  private final BackgroundCleaner backgroundCleaner;
  private final LauncherThreads threads;
  private final Executor cleaning;
  private final UserEngines users;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile Consumer<String> notices = notice -> {};

  /** Takes over the dispatcher, which it closes when it is closed or cannot be created. */
  public Engine(Store store, Stager stager, Dispatcher dispatcher, Map<String, String> settings) {
    this(partsOf(store, stager, dispatcher, settings), new LauncherThreads(), null);
  }

  /** Takes the other users of its launcher, unless it is the first. */
  private Engine(LauncherParts parts, LauncherThreads threads, @Nullable UserEngines others) {
    this.parts = parts;
    this.threads = threads;
    cleaning = threads.cleaners.open();
    users =
        others != null
            ? others
            : new UserEngines(parts.dispatcher, this::forUser, threads, parts.timings.idleUser);
    reader = new RunReader(parts.store);
    calls = new StoreCalls(parts.store);
    backgroundCleaner = parts.backgroundCleaner();
    watcher = new RunWatcher(parts, threads, notice -> notices.accept(notice));
  }

  private static LauncherParts partsOf(
      Store store, Stager stager, Dispatcher dispatcher, Map<String, String> settings) {
    try {
      return new LauncherParts(store, stager, dispatcher, settings, Ticker.SYSTEM);
    } catch (YarnAppException e) {
      dispatcher.close();
      throw e;
    }
  }

  private Engine forUser(UserPlace place) {
    return new Engine(new LauncherParts(parts, place), threads, users);
  }

  @Override
  public Launcher as(String user) {
    threads.checkOpen();
    return new UserLauncher(users, user);
  }

  boolean isIdle() {
    return watcher.isIdle();
  }

  void abandonRuns() {
    watcher.abandonRuns();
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
    InputSpool input = spoolInput(spec);
    try {
      RunHandle run = launch(input.spec, listener, null);
      // On this machine each attempt reads the copy.
      run.whenNoLongerFollowed(input::discard);
      return run;
    } catch (RuntimeException e) {
      input.discard();
      throw e;
    }
  }

  private static InputSpool spoolInput(AppSpec spec) {
    try {
      return new InputSpool(spec);
    } catch (IOException e) {
      throw refused(
          "launch \"" + spec.name() + "\"",
          "its standard input cannot be read: " + Texts.cause(e),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw refused("launch \"" + spec.name() + "\"", "the launch was interrupted", e);
    }
  }

  private static LaunchException refused(String action, String reason, Exception cause) {
    return new LaunchException(
        Texts.oneLine("Cannot " + action + ": " + reason + ". Nothing started"),
        false,
        null,
        cause);
  }

  @Override
  public Run rerun(String idOrKey, Map<String, String> secrets) {
    RunHandle last = (RunHandle) attach(idOrKey);
    last.settlesAsLost();
    RunRecord earlier = last.record();
    AppSpec spec;
    try {
      if (!earlier.finished()) {
        throw new Refusal("it is still " + earlier.state() + "; wait for it, or cancel it");
      }
      spec = parts.settings.forRerun(earlier, secrets);
    } catch (Refusal | IllegalArgumentException e) {
      throw refused("rerun " + earlier.id(), Texts.cause(e), e);
    }
    return launch(spec, (sent, total) -> {}, earlier);
  }

  private RunHandle launch(AppSpec spec, UploadListener listener, @Nullable RunRecord earlier) {
    AppSpec full = parts.settings.addTo(spec);
    LaunchCall call = new LaunchCall(parts, spec, notices);
    RunLaunch launching = new RunLaunch(parts, full, call.relayTo(listener), earlier);
    Journal journal = call.run(launching);
    WatchedRun run = watcher.watch(journal);
    run.reconciler.offer(full);
    if (launching.made(journal) && !launching.accepted()) {
      awaitAcceptance(run, launching);
    }
    backgroundCleaner.startIfDue(cleaning);
    RunHandle handle = new RunHandle(run, !launching.made(journal), watcher, calls, parts);
    // A run that was lost before this launch has ended, though no client had been there to say so.
    boolean lost = handle.attached() && spec.rerun() != Rerun.NEVER && handle.settlesAsLost();
    return lost ? launch(spec, listener, earlier) : handle;
  }

  // The caller may exit once launch returns, and then nobody would submit again.
  private void awaitAcceptance(WatchedRun run, RunLaunch launching) {
    // Past the start timeout the watcher ends the run, which takes it a round.
    long deadline =
        Math.max(
            launching.deadline(),
            Ticker.SYSTEM.elapsed()
                + Math.min(parts.timings.patience.toMillis(), DispatchReport.ASKING_MILLIS));
    try {
      // A pool that has an idle worker has claimed the run by then.
      if (!Threads.endsWithin(CLAIM_MILLIS, run.acceptance)) {
        watcher.hurry();
      }
      while (!Threads.endsWithin(50, run.acceptance)) {
        if (Ticker.SYSTEM.elapsed() > deadline || run.outcome.isCompletedExceptionally()) {
          throw launching.failure(
              run.waitingFor().orElse("the cluster did not confirm the submission"), null);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw launching.failure("the launch was interrupted", e);
    }
  }

  @Override
  public Optional<Run> find(String idOrKey) {
    return lookUp(idOrKey).map(this::attachTo);
  }

  private Optional<JournalReader> lookUp(String idOrKey) {
    try {
      return read(idOrKey, StoreCalls.UNLIMITED);
    } catch (IOException e) {
      throw lookUpFailure(idOrKey, e);
    }
  }

  /** Opens a record without attaching to its run, and gives up after this many milliseconds. */
  public Optional<JournalReader> read(String idOrKey, long millis) throws IOException {
    watcher.checkOpen();
    return calls.within(millis, () -> reader.find(idOrKey));
  }

  public Onlooker onlooker() {
    return new Onlooker(parts, calls);
  }

  /** Puts an error of {@link #read} into words. */
  public YarnAppException lookUpFailure(String idOrKey, IOException error) {
    return failure("look up the run \"" + idOrKey + "\" in", error);
  }

  /** Returns whether an error of {@link #read} is one that waiting will not mend. */
  public boolean isDenial(IOException error) {
    return parts.store.isDenial(error);
  }

  /** Follows a run from now on: settles its losses, and submits it again where that is due. */
  public RunHandle attachTo(JournalReader record) {
    Journal journal = new Journal(parts.store, record.known(), parts.ticker);
    return new RunHandle(watcher.watch(journal), true, watcher, calls, parts);
  }

  @Override
  public boolean release(String key) {
    lookUp(key).map(this::attachTo).ifPresent(RunHandle::settlesAsLost);
    return call(
        "release the key \"" + key + "\" in", () -> new Keys(parts.store).releaseEnded(key));
  }

  @Override
  public List<RunStatus> list(RunFilter filter) {
    return ReportLookup.addTo(call("list the runs in", () -> reader.list(filter)).runs, parts);
  }

  @Override
  public Cleanup clean(Duration olderThan, boolean dryRun) {
    if (olderThan.isNegative()) {
      throw new IllegalArgumentException("An age cannot be negative: " + olderThan);
    }
    return call("clean", parts.cleaner(olderThan, dryRun)::clean);
  }

  @Override
  public void startPool(PoolSpec pool) {
    try {
      call("start the pool \"" + pool.name() + "\" in", () -> parts.router.start(pool));
    } catch (Refusal e) {
      throw new YarnAppException(
          "Cannot start the pool \"" + pool.name() + "\": " + Texts.cause(e), e);
    }
  }

  @Override
  public List<PoolStatus> pools() {
    Optional<PoolClient> pools = parts.router.pools();
    return call(
        "list the pools in",
        () -> pools.isPresent() ? pools.get().admin().list() : Collections.emptyList());
  }

  @Override
  public boolean stopPool(String poolName) {
    String name = PoolSpec.named(poolName).name();
    Optional<PoolClient> pools = parts.router.pools();
    return call(
        "stop the pool \"" + name + "\" in",
        () -> pools.isPresent() && pools.get().admin().stop(name));
  }

  private <T> T call(String action, Callable<T> work) {
    watcher.checkOpen();
    try {
      return calls.within(StoreCalls.UNLIMITED, work);
    } catch (IOException e) {
      throw failure(action, e);
    }
  }

  private YarnAppException failure(String action, IOException error) {
    return new YarnAppException("Cannot " + action + " " + this + ": " + Texts.cause(error), error);
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      parts.dispatcher.stopRuns();
      threads.close();
      abandonRuns();
      users.close();
      parts.hints.close();
      parts.dispatcher.close();
    }
  }

  /** Returns where the records are. */
  @Override
  public String toString() {
    return parts.store.locate("");
  }
}
