package io.yarnapp.local;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.PoolFolder;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.core.pool.RunMaster;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.pool.WorkerSession;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import io.yarnapp.core.supervisor.Supervisor;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The workers of a run that has instances: each is a thread of this JVM. */
final class LocalWorkers implements PoolHost {
  private final Store store;
  private final Journal journal;
  private final LocalSession application;
  private final PoolFolder folder;
  private final Supplier<Hints> addresses = Hints.withinJvm();
  private final Hints masterHints = addresses.get();
  private final Wakeups master = new Wakeups(masterHints, Ticker.SYSTEM);
  private final Set<String> held = ConcurrentHashMap.newKeySet();
  private int started;

  LocalWorkers(Store store, Journal journal, LocalSession application) {
    this.store = store;
    this.journal = journal;
    this.application = application;
    folder = PoolFolder.ofRun(store, Folders.STAGING + "/" + application.application());
  }

  /** Returns when the run has ended, and all its workers have. */
  void run() throws InterruptedException {
    new RunMaster(
            store,
            journal,
            application.application(),
            folder,
            this,
            masterHints,
            master,
            Ticker.SYSTEM)
        .run();
  }

  @Override
  public void want(int containers) {
    while (held.size() < containers) {
      Worker worker = new Worker(application.container() + "_" + ++started);
      held.add(worker.container);
      Threads.spawn("local-worker", worker::work);
    }
  }

  @Override
  public int master() {
    return 1;
  }

  @Override
  public Set<String> held() {
    return new HashSet<>(held);
  }

  @Override
  public void release(String container, String reason) {
    held.remove(container);
  }

  @Override
  public Optional<String> absenceOf(String container) {
    return Optional.empty();
  }

  @Override
  public ContainerExit exitOf(String container) {
    return ContainerExit.lost("the thread or the process that supervised it has ended");
  }

  private final class Worker implements WorkerSession {
    private final String container;

    Worker(String container) {
      this.container = container;
    }

    void work() {
      try {
        new PoolWorker(store, journal, folder, this, addresses.get(), Ticker.SYSTEM).run();
      } catch (InterruptedException | YarnAppException e) {
        Log.warn("A local worker of " + journal.known().id() + " failed", e);
      } finally {
        held.remove(container);
        master.wake();
      }
    }

    @Override
    public void supervise(Journal instance, SecretValues secrets) throws InterruptedException {
      new Supervisor(instance, this, application.hostIn(container)).run();
    }

    @Override
    public boolean tidy() {
      return application.tidy(container);
    }

    @Override
    public SecretValues secrets() {
      return application.secrets;
    }

    @Override
    public String application() {
      return application.application();
    }

    @Override
    public String container() {
      return container;
    }

    @Override
    public String host() {
      return application.host();
    }
  }
}
