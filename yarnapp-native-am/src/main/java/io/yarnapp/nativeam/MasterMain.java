package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.ContainerSession;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The ApplicationMaster. YARN may start it again; the journal says what is left to do. */
public final class MasterMain {
  private MasterMain() {}

  /** Takes the placement that the launcher has chosen. */
  public static void main(String[] args) {
    ContainerMain.runAndHalt(() -> run(Placement.valueOf(args[0])));
  }

  private static int run(Placement placement)
      throws IOException, InterruptedException, YarnException {
    ContainerClients clients = ContainerClients.logIn();
    MasterRegistration master = new MasterRegistration(clients.conf);
    Future<?> heartbeats = Threads.start("heartbeat", master::beatUntilDone);
    Journal journal = clients.ownRun();
    master.recordIsRead();
    String problem = null;
    if (placement == Placement.SHARED) {
      // The supervisor needs nothing from the ResourceManager, and does not wait for it.
      try (ContainerSession session = new ContainerSession(clients)) {
        session.supervise(journal, master::setProgress);
      }
    } else {
      problem = new SupervisorAllocator(clients, journal, master).run().orElse(null);
    }
    master.done();
    Threads.join(heartbeats);
    RunRecord run = journal.known();
    if (problem == null
        && !run.finished()
        && run.submission().application.equals(clients.application())) {
      return 1; // A later attempt of this application has the run, and unregisters.
    }
    master.unregister(run.state(), problem != null ? problem : ContainerClients.diagnosis(run));
    ClassArchive.keepForContainers();
    return 0;
  }
}
