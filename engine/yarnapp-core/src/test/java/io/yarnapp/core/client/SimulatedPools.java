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
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.Master;
import io.yarnapp.core.pool.PoolAdmin;
import io.yarnapp.core.pool.PoolFolder;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.PoolMaster;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.core.pool.RunMaster;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.pool.WorkerSession;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.MemoryStore;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.core.supervisor.TestSession;
import java.io.FileNotFoundException;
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
 * A platform for the real masters and workers of pools and of runs with instances. If it is
 * hostile, it loses submissions, forgets pools that live on, and takes containers away whose
 * workers go on for a while.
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
  private final List<Leader> masters = new ArrayList<>();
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
    start(pool, given);
  }

  private void start(Workload pool, AppSpec given) throws IOException {
    scheduler.pause();
    if (!unlucky(10)) {
      submitted++;
      reports.put(pool.submission().application, LIVE);
      new Leader(pool, SecretValues.of(pool, given), 1).start();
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
    // A pool is killed only by an operator's stop, while it has no master yet.
    assertThat(Thread.currentThread().getStackTrace())
        .anyMatch(at ->
            !application.startsWith("pool") || at.getClassName().equals(PoolAdmin.class.getName()));
    reports.replace(application, new DispatchReport(DispatchReport.Phase.KILLED, ""));
    masters.stream()
        .filter(master -> master.application.equals(application))
        .forEach(master -> {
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
    return new Submission("own-" + ++ids, "simulated", List.of());
  }

  @Override
  public void submit(Journal journal, AppSpec given) throws IOException {
    assertThat(given.pool()).as("the pool of a run with an application of its own").isEmpty();
    start(journal.known(), given);
  }

  @Override
  public boolean runsInstances() {
    return true;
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
        store.guardedBy(() -> {
          if (scheduler.now() >= until) {
            throw new Scheduler.Crash();
          }
        });

    void kill() {
      until = Math.min(until, scheduler.now() + (unlucky(3) ? random.nextInt(40_000) : 0));
    }
  }

  private final class Leader implements PoolHost {
    private final Workload pool;
    private final String application;
    private final SecretValues secrets;
    private final int number;
    private final Life life = new Life();
    private final Map<String, Life> held = new TreeMap<>();
    private int containers;
    private boolean replaced;

    Leader(Workload pool, SecretValues secrets, int number) {
      this.application = pool.submission().application;
      this.pool = pool;
      this.secrets = secrets;
      this.number = number;
    }

    void start() {
      masters.add(this);
      scheduler.spawn(
          random.nextInt(3000),
          () -> {
            Master.End end = Master.End.FAILED;
            try {
              end = newMaster(new Wakeups(Hints.NONE, scheduler)).run();
            } catch (IOException e) {
              // Its JVM ends.
            } catch (UnreadableRecord e) {
              endsOnlyARunsOwnJvm(e);
            } finally {
              ended(end);
            }
          });
    }

    /** A run's record can be cleaned under its own application. A pool has to survive that. */
    private void endsOnlyARunsOwnJvm(UnreadableRecord error) {
      if (pool instanceof PoolDefinition) {
        throw error;
      }
    }

    private Master newMaster(Wakeups wakeups) throws IOException {
      return pool instanceof PoolDefinition named
          ? new PoolMaster(life.files, named, this, Hints.NONE, wakeups, scheduler)
          : new RunMaster(
              life.files,
              ownRun(life),
              application,
              ownFolder(life),
              this,
              Hints.NONE,
              wakeups,
              scheduler);
    }

    private PoolWorker newWorker(Life own, Session session) throws IOException {
      return pool instanceof PoolDefinition named
          ? new PoolWorker(own.files, named, session, Hints.NONE, "", scheduler)
          : new PoolWorker(own.files, ownRun(own), ownFolder(own), session, Hints.NONE, scheduler);
    }

    private Journal ownRun(Life own) throws IOException {
      return Journal.open(own.files, pool.id(), scheduler).orElseThrow(FileNotFoundException::new);
    }

    private PoolFolder ownFolder(Life own) {
      return PoolFolder.ofRun(own.files, "staging/" + application);
    }

    private void ended(Master.End end) {
      life.until = scheduler.now();
      held.values().forEach(Life::kill);
      if (end == Master.End.FAILED && random.nextBoolean()) {
        replace();
      } else if (end != Master.End.SUPERSEDED && !replaced) {
        failed += end == Master.End.FAILED ? 1 : 0;
        reports.replace(
            application,
            new DispatchReport(
                end == Master.End.RETIRED
                    ? DispatchReport.Phase.RETIRED
                    : DispatchReport.Phase.ENDED,
                ""));
      }
    }

    private void replace() {
      if (!replaced) {
        replaced = true;
        new Leader(pool, secrets, number + 1).start();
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
        startWorker(application + "_" + number + "_" + ++containers);
      }
    }

    private void startWorker(String container) {
      Life worker = new Life();
      held.put(container, worker);
      scheduler.spawn(
          random.nextInt(2000),
          () -> {
            try {
              newWorker(worker, new Session(container)).run();
            } catch (IOException e) {
              // Its JVM ends.
            } catch (UnreadableRecord e) {
              endsOnlyARunsOwnJvm(e);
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
    public Optional<String> absenceOf(String container) {
      return Optional.empty();
    }

    @Override
    public ContainerExit exitOf(String container) {
      return ContainerExit.lost("");
    }

    private final class Session extends TestSession implements WorkerSession {
      private final String container;

      Session(String container) {
        super(application);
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
