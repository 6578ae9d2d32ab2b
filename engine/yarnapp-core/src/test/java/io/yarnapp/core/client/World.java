package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.supervisor.Host;
import io.yarnapp.core.supervisor.Program;
import io.yarnapp.core.supervisor.ProgramOutput;
import io.yarnapp.core.supervisor.Supervisor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** One history: the engine's real clients, supervisors, canceller and cleaner around one key. */
final class World {
  enum Fault {
    CRASH_BEFORE,
    CRASH_AFTER,
    ERROR_BEFORE,
    ERROR_AFTER
  }

  private static final String KEY = "the key";
  private static final Timings TIMINGS = new Timings(Map.of());

  private final Random random;
  private final Scheduler scheduler;
  private final MemoryStore store;
  private final SimulatedPlatform platform;
  private final AppSpec spec;
  private final IntFunction<Fault> faults;
  private final boolean claiming;
  private final boolean cleaning;
  private final Map<String, Integer> starts = new HashMap<>();
  private final Set<String> succeeded = new HashSet<>();
  private final Map<String, RunState> finalStates = new HashMap<>();
  private boolean calm;
  private int operations;

  /** The faults are looked up by the number of the file operation; null means none. */
  World(long seed, IntFunction<Fault> faults, boolean claiming) {
    this.faults = faults;
    this.claiming = claiming;
    random = new Random(new SplittableRandom(seed).nextLong());
    scheduler = new Scheduler(random);
    store = new MemoryStore(new TreeMap<>(), scheduler, this::gate);
    platform = new SimulatedPlatform(scheduler, random, store, this::container);
    cleaning = random.nextInt(3) == 0;
    spec =
        AppSpec.builder("Program")
            .key(KEY)
            .rerun(
                List.of(Rerun.NEVER, Rerun.NEVER, Rerun.FAILED, Rerun.FINISHED)
                    .get(random.nextInt(4)))
            .retries(random.nextInt(3) / 2)
            .restarts(random.nextInt(3) / 2)
            .build();
  }

  /** Plays the history, checks it, and returns the number of file operations open to faults. */
  int play() {
    for (int i = 0; i < 3; i++) {
      scheduler.spawn(i < 2 ? 0 : random.nextInt(20_000), () -> failing(this::client));
    }
    if (random.nextInt(3) == 0) {
      scheduler.spawn(random.nextInt(5000), () -> failing(this::canceller));
    }
    for (int i = 0; cleaning && i < 2; i++) {
      scheduler.spawn(
          random.nextInt(20_000),
          () -> failing(new Cleaner(store, platform, scheduler, Duration.ZERO, false)::clean));
    }
    scheduler.spawn(Duration.ofMinutes(30).toMillis(), this::lastClient);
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
    if (run.finished()) {
      assertThat(finalStates.computeIfAbsent(run.id, id -> run.state()))
          .as("a final state")
          .isEqualTo(run.state());
      assertThat(run.state() != RunState.SUCCEEDED || succeeded.contains(run.id))
          .as("a true success")
          .isTrue();
    }
  }

  private List<String> ids() throws IOException {
    List<String> ids = new ArrayList<>();
    RunIds.visit(store.direct(), 0, ids::add);
    return ids;
  }

  /** Runs an actor that gives up at an error, as a command does. */
  private static void failing(Scheduler.Actor actor) throws Exception {
    try {
      actor.act();
    } catch (IOException | LaunchException gaveUp) {
      // Somebody else has to finish the run.
    } catch (UnreadableRecord e) {
      assertThat(e).hasMessageContaining("removed");
    }
  }

  private void client() throws InterruptedException {
    follow(new Admission(store, platform, TIMINGS, scheduler, spec, (sent, total) -> {}).launch());
  }

  private void follow(Journal journal) throws InterruptedException {
    Steward steward = new Steward(store, journal, platform, TIMINGS, scheduler);
    while (!journal.known().finished()) {
      scheduler.sleep(3000);
      String application = journal.known().submission().application;
      try {
        steward.step(application, platform.report(application));
        journal.read();
      } catch (IOException e) {
        // The watcher tries again too.
      }
    }
    observe(journal.known());
  }

  private void canceller() throws IOException {
    Optional<Journal> journal = new Keys(store).latest(KEY, scheduler);
    if (journal.isPresent()) {
      observe(journal.get().update(Rules::cancel));
    }
  }

  private void lastClient() throws Exception {
    calm = true;
    for (String id : ids()) {
      Optional<Journal> journal = Journal.open(store, id, scheduler);
      if (journal.isPresent()) {
        follow(journal.get());
      }
    }
    // The key still works.
    client();
  }

  private void container(String id, String application) throws Exception {
    failing(
        () -> {
          Journal journal =
              Journal.open(store, id, scheduler).orElseThrow(FileNotFoundException::new);
          if (claiming) {
            observe(
                new Supervisor(
                        journal,
                        new Nowhere(application),
                        claim -> attempt(journal, claim),
                        scheduler)
                    .run());
          } else if (!journal.known().finished()) {
            started(id);
            Ending ending = exit(id);
            journal.update(run -> Rules.giveUp(run, application, ending));
          }
        });
  }

  private Optional<Ending> attempt(Journal journal, Claim claim) {
    started(journal.known().id);
    for (int beats = random.nextInt(3); beats > 0; beats--) {
      scheduler.sleep(2000);
      try {
        journal.files(claim).beat(scheduler.now());
        journal.read();
      } catch (IOException e) {
        // The keeper tries again too.
      }
      if (!journal.known().isOpen(claim)) {
        return Optional.empty();
      } else if (journal.known().cancelRequested()) {
        return Optional.of(Ending.of(RunState.CANCELLED, ""));
      }
    }
    return Optional.of(exit(journal.known().id));
  }

  private Ending exit(String id) {
    if (random.nextInt(3) == 0) {
      return Ending.of(RunState.FAILED, "");
    }
    succeeded.add(id);
    return Ending.of(RunState.SUCCEEDED, "");
  }

  private void started(String id) {
    assertThat(starts.merge(id, 1, Integer::sum))
        .as("starts of a run")
        .isLessThanOrEqualTo(1 + spec.retries() + spec.restarts());
    assertThat(starts.keySet().stream().filter(run -> !finalStates.containsKey(run)))
        .as("live runs of a key")
        .hasSizeLessThan(2);
    if (spec.rerun() == Rerun.NEVER && !cleaning) {
      assertThat(starts).as("started runs of a key").hasSize(1);
    }
  }

  private record Nowhere(String application) implements Host {
    @Override
    public String container() {
      return "container";
    }

    @Override
    public String name() {
      return "node";
    }

    @Override
    public Path folder(Claim claim) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, String> settings() {
      return Map.of();
    }

    @Override
    public Program start(RunRecord run, Exchange exchange, ProgramOutput output) {
      throw new UnsupportedOperationException();
    }
  }
}
