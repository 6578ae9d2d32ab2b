package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.PoolSpec;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.pool.PoolAdmin;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.MemoryStore;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.core.supervisor.TestSession;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * One history: the engine's real clients, supervisors, canceller and cleaner, around one key or
 * none.
 */
final class World {
  enum Fault {
    CRASH_BEFORE,
    CRASH_AFTER,
    ERROR_BEFORE,
    ERROR_AFTER
  }

  /** Where runs go. */
  enum Way {
    OWN_APPLICATION,
    /** The same, with supervisors that do not claim. */
    UNCLAIMED,
    POOL,
    /**
     * Pools on a platform that does nothing wrong, for clients that leave once their launch has
     * returned.
     */
    SOUND_POOL,
    ARRAY,
    ARRAY_IN_POOL,
    GROUP
  }

  private static final String KEY = "the key";

  private final Random random;
  private final Scheduler scheduler;
  private final MemoryStore store;
  private final SimulatedCluster platform;
  private final AppSpec spec;
  private final IntFunction<Fault> faults;
  private final Way way;
  private final SimulatedPools pools;
  private final boolean cleaning;
  private final Truth truth = new Truth();

  private final List<String> left = new ArrayList<>();
  private int launches;
  private boolean calm;
  private int operations;

  /** The faults are looked up by the number of the file operation; null means none. */
  World(long seed, IntFunction<Fault> faults, Way way) {
    this.faults = faults;
    this.way = way;
    random = new Random(new SplittableRandom(seed).nextLong());
    scheduler = new Scheduler(random);
    store = new MemoryStore(new TreeMap<>(), scheduler, this::gate);
    platform = new SimulatedCluster(scheduler, random, store, this::container);
    pools = new SimulatedPools(scheduler, random, store, this::attempt);
    pools.hostile = way != Way.SOUND_POOL;
    cleaning = random.nextInt(3) == 0;
    truth.keyProtects = !cleaning;

    AppSpec.Builder builder =
        AppSpec.builder("Program").retries(random.nextInt(3) / 2).restarts(random.nextInt(3) / 2);
    if (seed % 3 != 0) {
      builder
          .key(KEY)
          .rerun(
              List.of(Rerun.NEVER, Rerun.NEVER, Rerun.FAILED, Rerun.FINISHED)
                  .get(random.nextInt(4)));
    }
    if (isPooled()) {
      builder.pool("short");
      pools.editions = 1 + random.nextInt(2);
      if (random.nextInt(4) == 0) {
        builder.secret("password", "hush");
      }
    }
    if (hasInstances()) {
      builder.instances(3).together(way == Way.GROUP).parallelism(way == Way.GROUP ? 3 : 2);
    }
    spec = builder.build();
    if (random.nextInt(3) == 0) {
      platform.planOutage(random.nextInt(8000), 35_000 + random.nextInt(150_000));
    }
  }

  private boolean isPooled() {
    return way == Way.POOL || way == Way.SOUND_POOL || way == Way.ARRAY_IN_POOL;
  }

  private boolean hasInstances() {
    return way.compareTo(Way.ARRAY) >= 0;
  }

  /** Each actor is a process of its own. */
  private LauncherParts parts() {
    return new LauncherParts(
        store, platform, isPooled() || hasInstances() ? pools : platform, Map.of(), scheduler);
  }

  /** Plays the history, checks it, and returns the number of file operations open to faults. */
  int play() {
    // Two race, one comes while the run goes, and one when it may have been lost.
    for (int latest : List.of(1, 1, 20_000, 90_000)) {
      scheduler.spawn(random.nextInt(latest), () -> failing(this::client));
    }
    scheduler.spawn(random.nextInt(20_000), () -> failing(this::followAll));
    if (random.nextInt(3) == 0) {
      scheduler.spawn(
          random.nextInt(hasInstances() ? 40_000 : 5000), () -> failing(this::canceller));
    }
    for (int i = 0; cleaning && i < 2; i++) {
      scheduler.spawn(
          random.nextInt(20_000), () -> failing(parts().cleaner(Duration.ZERO, false)::clean));
    }
    for (int i = 0; isPooled() && i < 3; i++) {
      scheduler.spawn(random.nextInt(i == 0 ? 1 : 30_000), () -> failing(this::operator));
    }
    scheduler.spawn(Duration.ofMinutes(30).toMillis(), this::lastClient);
    scheduler.spawn(Duration.ofHours(3).toMillis(), this::checkNothingIsLeft);
    scheduler.run();
    return operations;
  }

  private <T> T gate(MemoryStore.Operation<T> operation) throws IOException {
    scheduler.pause();
    Fault fault = calm ? null : faults.apply(operations++);
    strike(fault, Fault.CRASH_BEFORE, Fault.ERROR_BEFORE);
    T result = operation.apply();
    if (result instanceof Boolean) {
      observe(); // A rename or a removal.
    }
    strike(fault, Fault.CRASH_AFTER, Fault.ERROR_AFTER);
    return result;
  }

  private static void strike(Fault fault, Fault crash, Fault error) throws IOException {
    if (fault == crash) {
      throw new Scheduler.Crash();
    } else if (fault == error) {
      throw new IOException("no answer");
    }
  }

  private void observe() throws IOException {
    for (String id : ids()) {
      Journal.open(store.direct(), id, scheduler).ifPresent(journal -> observe(journal.known()));
    }
  }

  private void observe(RunRecord run) {
    if (!run.hasInstances()) {
      truth.check(run, isPooled() ? pools.failed : platform.ended.getOrDefault(run.id(), 0));
      return;
    }
    try {
      if (store.direct().stat(run.folder() + "/000000").isPresent()) {
        truth.check(run, new JournalReader(store.direct(), run).instances());
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private List<String> ids() throws IOException {
    List<String> ids = new ArrayList<>();
    RunIds.visit(store.direct(), RunIds.AFTER_ALL, "", ids::add);
    return ids;
  }

  /** Runs an actor that gives up at an error, as a command does. */
  private static void failing(Scheduler.Actor actor) throws Exception {
    try {
      actor.act();
    } catch (IOException gaveUp) {
      // Somebody else has to finish the run.
    } catch (UnreadableRecord e) {
      assertThat(e).hasMessageContaining("removed");
    }
  }

  private void client() throws InterruptedException {
    String name = "launch " + ++launches;
    try {
      RunLaunch launching = launching(spec.toBuilder().name(name));
      Journal journal = launching.launch();
      if (way == Way.SOUND_POOL && launching.accepted()) {
        left.add(journal.known().id());
      } else {
        follow(journal);
      }
    } catch (LaunchException e) {
      assertThat(e.getMessage().endsWith("Nothing started")).isEqualTo(!e.mayHaveStarted());
      if (e.runId().isEmpty()) {
        truth.saidNothingStarted(name);
      }
    }
  }

  private RunLaunch launching(AppSpec.Builder launched) {
    return new RunLaunch(parts(), launched.build(), (sent, total) -> {}, null);
  }

  private void follow(Journal journal) throws InterruptedException {
    RunReconciler reconciler = new RunReconciler(parts(), journal, notice -> {});
    reconciler.offer(spec);
    while (!journal.known().finished()) {
      scheduler.sleep(3000);
      String application = journal.known().submission().application;
      try {
        if (reconciler.step(
                application, reconciler.observe(reconciler.dispatcher.report(application)))
            == RunReconciler.Next.SUBMIT) {
          scheduler.pause();
          reconciler.submitAgain(application);
        }
        journal.read();
      } catch (IOException e) {
        // The watcher tries again too.
      }
    }
    observe(journal.known());
  }

  /** Has a pool end soon, or now. */
  private void operator() throws IOException, InterruptedException {
    PoolAdmin admin = parts().router.pools().orElseThrow().admin();
    if (random.nextInt(3) == 0) {
      admin.stop("short");
    } else {
      admin.start(
          PoolSpec.named("short")
              .workers(1 + random.nextInt(2))
              .idleTimeout(Duration.ofMillis(1 + random.nextInt(15_000))));
    }
  }

  private void checkNothingIsLeft() throws IOException {
    if (way != Way.SOUND_POOL && isPooled()) {
      parts().cleaner(Duration.ofDays(1), false).clean();
    }
    assertThat(store.list("pools"))
        .filteredOn(item -> !item.name.equals("names") && !item.isDraft())
        .map(item ->
            item.name + store.list("pools/" + item.name).stream().map(entry -> entry.name).toList())
        .isEmpty();
    assertThat(store.list("pools/names")).map(item -> item.name).isEmpty();
  }

  private void canceller() throws IOException {
    List<String> ids = ids();
    Optional<Journal> journal =
        spec.key().isPresent() || ids.isEmpty()
            ? new Keys(store).latest(KEY).map(run -> new Journal(store, run, scheduler))
            : Journal.open(store, ids.get(0), scheduler);
    if (journal.isPresent()) {
      observe(journal.get().update(JournalRules::cancel));
    }
  }

  /** Attaches to whatever the list shows, as a person who asks for each run's status does. */
  private void followAll() throws Exception {
    for (String id : ids()) {
      Optional<Journal> journal = Journal.open(store, id, scheduler);
      if (journal.isPresent()) {
        follow(journal.get());
      }
    }
  }

  private void lastClient() throws Exception {
    calm = true;
    pools.hostile = false;
    for (String id : left) {
      assertThat(
              Journal.open(store, id, scheduler)
                  .map(journal -> journal.known().state())
                  .orElse(RunState.SUCCEEDED))
          .as("a run that its pool had accepted")
          .isIn(RunState.SUCCEEDED, RunState.FAILED, RunState.CANCELLED);
    }
    followAll();
    if (spec.key().isPresent()) {
      assertThat(spec.rerun() != Rerun.NEVER || cleaning || truth.runsStarted() <= 1)
          .as("one started run of a key")
          .isTrue();
      runTheKeyAgain();
    }
  }

  private void runTheKeyAgain() throws Exception {
    AppSpec.Builder again = spec.toBuilder().name("again").rerun(Rerun.FINISHED);
    RunLaunch launching = launching(again);
    Journal journal;
    try {
      journal = launching.launch();
    } catch (LaunchException e) {
      assertThat(e).hasMessageContaining("not known to have stopped");
      truth.keyProtects = false;
      assertThat(new Keys(store).releaseEnded(KEY)).isTrue();
      launching = launching(again);
      journal = launching.launch();
    }
    assertThat(launching.made(journal)).as("a new run of the key").isTrue();
    follow(journal);
  }

  private void container(String id, String application) throws Exception {
    failing(() -> {
      Journal journal = Journal.open(store, id, scheduler).orElseThrow(FileNotFoundException::new);
      if (way != Way.UNCLAIMED) {
        observe(
            new Supervisor(
                    journal,
                    new TestSession(application),
                    claim -> attempt(journal, claim),
                    scheduler)
                .run());
      } else if (!journal.known().finished()) {
        truth.countStart(journal.known());
        Ending ending = Ending.of(RunState.LOST, "");
        journal.update(run -> JournalRules.giveUp(run, application, ending));
      }
    });
  }

  private Optional<Ending> attempt(Journal journal, Claim claim) {
    String id = journal.known().id();
    truth.started(journal.known(), claim.attempt);
    try {
      Optional<Ending> ending = work(journal, claim);
      truth.gone(id, claim.attempt);
      return ending;
    } catch (Scheduler.Crash crash) {
      // The reaper comes at once, or the node is cut off and the program lives on.
      boolean cutOff = random.nextBoolean();
      scheduler.spawn(
          random.nextInt(cutOff ? 100_000 : 500),
          () ->
              failing(() -> {
                truth.gone(id, claim.attempt);
                if (!cutOff || random.nextBoolean()) {
                  journal.files(claim).markStopped();
                }
              }));
      throw crash;
    }
  }

  private Optional<Ending> work(Journal journal, Claim claim) {
    for (int beats = random.nextInt(3); beats > 0; beats--) {
      scheduler.sleep(2000);
      try {
        journal.files(claim).beat(scheduler.now());
        journal.read();
      } catch (IOException e) {
        // The recorder tries again too.
      }
      if (!journal.known().isOpen(claim)) {
        return Optional.empty();
      } else if (journal.known().cancelRequested()) {
        return Optional.of(Ending.of(RunState.CANCELLED, ""));
      }
    }
    RunState state = random.nextInt(3) == 0 ? RunState.FAILED : RunState.SUCCEEDED;
    truth.exited(journal.known().id(), claim.attempt, state);
    return Optional.of(Ending.of(state, ""));
  }
}
