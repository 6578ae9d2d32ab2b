package io.yarnapp.nativeam;

import io.yarnapp.RunState;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.Master;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.PoolMaster;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.record.Journal;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * The ApplicationMaster of a pool, or of a run with instances. YARN may start it again; the store
 * says what is left to do.
 */
public final class PoolMasterMain {
  private final ContainerClients clients;
  private final MasterRegistration registration;
  private RunState state = RunState.SUCCEEDED;
  private String diagnosis = "The pool was idle or stopped, or its tokens were near their end";

  private PoolMasterMain(ContainerClients clients) {
    this.clients = clients;
    registration = new MasterRegistration(clients.conf);
  }

  public static void main(String[] args) {
    ContainerMain.runAndHalt(() -> new PoolMasterMain(ContainerClients.logIn()).run());
  }

  private int run() throws IOException, InterruptedException, YarnException {
    registration.recordIsRead();
    Future<?> heartbeats = Threads.start("heartbeat", registration::beatUntilDone);
    if ((ContainerClients.servesOneRun() ? leadRun() : leadPool()) == Master.End.SUPERSEDED) {
      return 1;
    }
    registration.done();
    Threads.join(heartbeats);
    registration.unregister(state, diagnosis);
    ClassArchive.keepForContainers();
    return 0;
  }

  private Master.End leadPool() throws IOException, InterruptedException {
    PoolDefinition pool = clients.ownPool().orElse(null);
    return pool == null
        ? Master.End.RETIRED
        : lead(
            pool,
            (workers, hints, wakeups) ->
                new PoolMaster(clients.home.store, pool, workers, hints, wakeups, Ticker.SYSTEM));
  }

  private Master.End leadRun() throws IOException, InterruptedException {
    Journal run = clients.ownRun();
    Master.End end = lead(run.known(), clients::masterOfOwnRun);
    if (end == Master.End.RETIRED) {
      state = run.known().state();
      diagnosis = ContainerClients.diagnosis(run.known());
    }
    return end;
  }

  private Master.End lead(Workload workload, Factory masters)
      throws IOException, InterruptedException {
    Hints hints = clients.openHints();
    Wakeups wakeups = new Wakeups(hints, Ticker.SYSTEM);
    WorkerAllocator workers =
        new WorkerAllocator(clients, workload, registration, hints.address(), wakeups);
    // Every master has a worker, and its container can be on its way while the folder is read.
    workers.want(1);
    // A master that hears of no more containers and losses must not keep its runs.
    Future<?> allocating = Threads.start("allocate", () -> ContainerMain.haltUnless(workers::run));
    Master.End end = masters.create(workers, hints, wakeups).run();
    workers.stop();
    Threads.join(allocating);
    if (end == Master.End.FAILED) {
      state = RunState.FAILED;
      diagnosis = workers.reasonToGiveUp().orElse("");
    }
    return end;
  }

  private interface Factory {
    Master create(PoolHost workers, Hints hints, Wakeups wakeups) throws IOException;
  }
}
