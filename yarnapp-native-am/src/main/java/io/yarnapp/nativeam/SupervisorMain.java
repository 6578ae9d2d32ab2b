package io.yarnapp.nativeam;

import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.ContainerSession;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;

/** The main class of a program's own container. */
public final class SupervisorMain {
  private SupervisorMain() {}

  public static void main(String[] args) {
    ContainerMain.runAndHalt(SupervisorMain::run);
  }

  private static int run() throws IOException, InterruptedException {
    ContainerClients clients = ContainerClients.logIn();
    try (ContainerSession session = new ContainerSession(clients)) {
      session.supervise(clients.ownRun(), progress -> {});
    }
    ClassArchive.keepForContainers();
    return 0;
  }
}
