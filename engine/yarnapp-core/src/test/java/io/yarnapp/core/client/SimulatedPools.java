package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.PoolPlatform;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.PoolAdmin;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.PoolMaster;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.pool.WorkerSession;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.MemoryStore;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.core.supervisor.TestSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A platform for the real masters and workers of pools. If it is hostile, it loses submissions,
 * forgets pools that live on, and takes containers away whose workers go on for a while.
 */
final class SimulatedPools implements Dispatcher, PoolPlatform {
  private static final DispatchReport LIVE = new DispatchReport(DispatchReport.Phase.LIVE, "");

  interface Attempts {
    Optional<Ending> run(Journal journal, Claim claim);
  }

  private final Scheduler scheduler;
  private final Random random;
  private final MemoryStore store;
  private final Attempts attempts;
  private final Map<String, DispatchReport> reports = new HashMap<>();
  private final List<Master> masters = new ArrayList<>();
  private int ids;

  boolean hostile;
  int editions = 1;
  int submitted;
  int failed;

  SimulatedPools(Scheduler scheduler, Random random, MemoryStore store, Attempts attempts) {
    this.scheduler = scheduler;
    this.random = random;
    this.store = store;
    this.attempts = attempts;
  }

  private boolean unlucky(int oneIn) {
    return hostile && random.nextInt(oneIn) == 0;
  }

  @Override
  public void submit(PoolDefinition pool, AppSpec given) throws IOException {
    scheduler.pause();
    if (!unlucky(10)) {
      submitted++;
      reports.put(pool.id(), LIVE);
      new Master(pool, SecretValues.of(pool, given), 1).start();
      if (!unlucky(10)) {
        return;
      }
    }
    throw new IOException("no answer");
  }

  @Override
  public DispatchReport report(String application) {
    if (unlucky(60)) {
      reports.remove(application);
    }
    return reports.getOrDefault(application, new DispatchReport(DispatchReport.Phase.UNKNOWN, ""));
  }

  @Override
  public void kill(String application) {
    // Only an operator's stop of a pool that has no master yet comes here.
    assertThat(Thread.currentThread().getStackTrace())
        .anyMatch(at -> at.getClassName().equals(PoolAdmin.class.getName()));
    reports.replace(application, new DispatchReport(DispatchReport.Phase.KILLED, ""));
    masters.stream()
        .filter(master -> master.pool.id().equals(application))
        .forEach(
            master -> {
              master.replaced = true;
              master.life.until = 0;
            });
    failed++;
  }

  @Override
  public Submission prepare(AppSpec pool, RunRecord resubmitted) {
    return new Submission("pool-" + ++ids, "simulated", List.of());
  }

  @Override
  public Submission prepare(RunRecord run) {
    throw new AssertionError("A pooled run has an application of its own");
  }

  @Override
  public void submit(Journal journal, AppSpec given) {
    throw new AssertionError("A pooled run has an application of its own");
  }

  @Override
  public String edition(RunRecord resubmitted) {
    return "edition" + random.nextInt(editions);
  }

  @Override
  public Optional<PoolPlatform> pools() {
    return Optional.of(this);
  }

  @Override
  public boolean takesNewRuns() {
    return true;
  }

  @Override
  public void check(AppSpec spec) {}

  @Override
  public Set<String> fileSystemsOf(AppSpec run) {
    return Set.of();
  }

  @Override
  public Size memoryOf(String application) {
    return Size.ofBytes(0);
  }

  @Override
  public Optional<String> hintRoute() {
    return Optional.empty();
  }

  @Override
  public Map<String, DispatchReport> live() {
    return Map.of();
  }

  @Override
  public void close() {}

  /** A process that can be killed: its next file operation is its end. */
  private final class Life {
    long until = Long.MAX_VALUE;
    final MemoryStore files =
        store.guardedBy(
            () -> {
              if (scheduler.now() >= until) {
                throw new Scheduler.Crash();
              }
            });

    void kill() {
      until = Math.min(until, scheduler.now() + (unlucky(3) ? random.nextInt(40_000) : 0));
    }
  }

  private final class Master implements PoolHost {
    private final PoolDefinition pool;
    private final SecretValues secrets;
    private final int number;
    private final Life life = new Life();
    private final Map<String, Life> held = new TreeMap<>();
    private int containers;
    private boolean replaced;

    Master(PoolDefinition pool, SecretValues secrets, int number) {
      this.pool = pool;
      this.secrets = secrets;
      this.number = number;
    }

    void start() {
      masters.add(this);
      scheduler.spawn(
          random.nextInt(3000),
          () -> {
            PoolMaster.End end = PoolMaster.End.FAILED;
            try {
              end =
                  new PoolMaster(
                          life.files,
                          pool,
                          this,
                          Hints.NONE,
                          new Wakeups(Hints.NONE, scheduler),
                          scheduler)
                      .run();
            } finally {
              ended(end);
            }
          });
    }

    private void ended(PoolMaster.End end) {
      life.until = scheduler.now();
      held.values().forEach(Life::kill);
      if (end == PoolMaster.End.FAILED && random.nextBoolean()) {
        replace();
      } else if (end != PoolMaster.End.SUPERSEDED && !replaced) {
        failed += end == PoolMaster.End.FAILED ? 1 : 0;
        reports.replace(
            pool.id(),
            new DispatchReport(
                end == PoolMaster.End.RETIRED
                    ? DispatchReport.Phase.RETIRED
                    : DispatchReport.Phase.ENDED,
                ""));
      }
    }

    private void replace() {
      if (!replaced) {
        replaced = true;
        new Master(pool, secrets, number + 1).start();
      }
    }

    @Override
    public void want(int count) {

      if (unlucky(150)) {
        // Its node is cut off, and it goes on beside the next.
        replace();
      }
      if (!held.isEmpty() && unlucky(40)) {
        release(held.keySet().iterator().next(), "");
      }
      while (held.size() < count) {
        startWorker(pool.id() + "_" + number + "_" + ++containers);
      }
    }

    private void startWorker(String container) {
      Life worker = new Life();
      held.put(container, worker);
      scheduler.spawn(
          random.nextInt(2000),
          () -> {
            try {
              new PoolWorker(worker.files, pool, new Session(container), Hints.NONE, "", scheduler)
                  .run();
            } finally {
              held.remove(container);
            }
          });
    }

    @Override
    public void release(String container, String reason) {
      Optional.ofNullable(held.remove(container)).ifPresent(Life::kill);
    }

    @Override
    public Map<String, Boolean> takePreemptions() {
      return !held.isEmpty() && unlucky(60)
          ? Map.of(held.keySet().iterator().next(), random.nextBoolean())
          : Map.of();
    }

    @Override
    public void runAside(Runnable work) {
      scheduler.spawn(0, work::run);
    }

    @Override
    public int master() {
      return number;
    }

    @Override
    public Set<String> held() {
      return new TreeSet<>(held.keySet());
    }

    @Override
    public void cameUp(String container) {}

    @Override
    public Optional<String> reasonToGiveUp() {
      return Optional.empty();
    }

    @Override
    public Optional<String> absenceOf(String container) {
      return Optional.empty();
    }

    @Override
    public ContainerExit exitOf(String container) {
      return ContainerExit.lost("");
    }

    @Override
    public void stopChildren(RunRecord run, Claim attempt) {}

    @Override
    public double tokenAge() {
      return 0;
    }

    private final class Session extends TestSession implements WorkerSession {
      private final String container;

      Session(String container) {
        super(pool.id());
        this.container = container;
      }

      @Override
      public String container() {
        return container;
      }

      @Override
      public SecretValues secrets() {
        return secrets;
      }

      @Override
      public void supervise(Journal journal, SecretValues values) throws InterruptedException {
        assertThat(values.secrets.keySet())
            .containsExactlyElementsOf(journal.known().secretNames().secrets);
        new Supervisor(journal, this, claim -> attempts.run(journal, claim), scheduler).run();
      }

      @Override
      public boolean tidy() {
        return !unlucky(10);
      }
    }
  }
}
