package io.yarnapp.nativeam;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.WorkerContainer;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;
import java.util.Optional;

/** The main class of a worker. */
public final class WorkerMain {
  private WorkerMain() {}

  /** Takes the address at which the master hears hints, if it has one. */
  public static void main(String[] args) {
    ContainerMain.runAndHalt(() -> run(String.join("", args)));
  }

  private static int run(String masterHint) throws IOException, InterruptedException {
    ContainerClients clients = ContainerClients.logIn();
    try (WorkerContainer session = new WorkerContainer(clients, Optional.empty())) {
      PoolDefinition pool = ContainerClients.servesOneRun() ? null : clients.ownPool().orElse(null);
      if (pool != null) {
        session.serve(
            new PoolWorker(
                clients.home.store, pool, session, clients.openHints(), masterHint, Ticker.SYSTEM));
      } else if (ContainerClients.servesOneRun()) {
        session.serveOwnRun();
      }
    }
    ClassArchive.keepForContainers();
    return 0;
  }
}
