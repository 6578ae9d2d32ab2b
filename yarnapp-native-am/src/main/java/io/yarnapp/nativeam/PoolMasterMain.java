package io.yarnapp.nativeam;

import io.yarnapp.RunState;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.PoolMaster;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * A pool's ApplicationMaster. YARN may start it again; the pool's folder says what is left to do.
 */
public final class PoolMasterMain {
  private PoolMasterMain() {}

  public static void main(String[] args) {
    ContainerMain.runAndHalt(PoolMasterMain::run);
  }

  private static int run() throws IOException, InterruptedException, YarnException {
    ContainerClients clients = ContainerClients.logIn();
    MasterRegistration master = new MasterRegistration(clients.conf);
    master.recordIsRead();
    Future<?> heartbeats = Threads.start("heartbeat", master::beatUntilDone);
    PoolDefinition pool = clients.ownPool().orElse(null);
    PoolMaster.End end = PoolMaster.End.RETIRED;
    String diagnosis = "The pool was idle or stopped, or its tokens were near their end";
    if (pool != null) {
      Hints hints = clients.openHints();
      Wakeups wakeups = new Wakeups(hints, Ticker.SYSTEM);
      WorkerAllocator workers =
          new WorkerAllocator(clients, pool, master, hints.address(), wakeups);
      // Every pool has a worker, and its container can be on its way while the folder is read.
      workers.want(1);
      // A master that hears of no more containers and losses must not keep its runs.
      Future<?> allocating =
          Threads.start("allocate", () -> ContainerMain.haltUnless(workers::run));
      end = new PoolMaster(clients.home.store, pool, workers, hints, wakeups, Ticker.SYSTEM).run();
      workers.stop();
      Threads.join(allocating);
      diagnosis = end == PoolMaster.End.FAILED ? workers.reasonToGiveUp().orElse("") : diagnosis;
    }
    if (end == PoolMaster.End.SUPERSEDED) {
      return 1;
    }
    master.done();
    Threads.join(heartbeats);
    master.unregister(
        end == PoolMaster.End.RETIRED ? RunState.SUCCEEDED : RunState.FAILED, diagnosis);
    ClassArchive.keepForContainers();
    return 0;
  }
}
