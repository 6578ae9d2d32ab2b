package io.yarnapp.nativeam;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.WorkerContainer;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;

/** The main class of a pool's worker. */
public final class WorkerMain {
  private WorkerMain() {}

  /** Takes the address at which the master hears hints, if it has one. */
  public static void main(String[] args) {
    ContainerMain.runAndHalt(() -> run(String.join("", args)));
  }

  private static int run(String masterHint) throws IOException, InterruptedException {
    ContainerClients clients = ContainerClients.logIn();
    PoolDefinition pool = clients.ownPool().orElse(null);
    if (pool == null) {
      return 0;
    }
    try (WorkerContainer session = new WorkerContainer(clients)) {
      new PoolWorker(
              clients.home.store, pool, session, clients.openHints(), masterHint, Ticker.SYSTEM)
          .run();
      // The shutdown hook has yet to note that the program has stopped.
      while (session.beingKilled()) {
        Thread.sleep(1000);
      }
    }
    ClassArchive.keepForContainers();
    return 0;
  }
}
