package io.yarnapp.nativeam;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.ContainerSession;
import io.yarnapp.hadoop.startup.ClassArchive;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import java.io.IOException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The ApplicationMaster. YARN may start it again; the journal says what is left to do. */
public final class MasterMain {
  private MasterMain() {}

  public static void main(String[] args) {
    int code = 1;
    try {
      code = run();
    } catch (Throwable e) {
      e.printStackTrace();
      // Last, because YARN's diagnostics keep only the end of standard error.
      Log.warn("The ApplicationMaster failed", e);
    } finally {
      // Nothing is left to flush, and Hadoop's shutdown hooks would hold the container.
      Runtime.getRuntime().halt(code);
    }
  }

  private static int run() throws IOException, InterruptedException, YarnException {
    ContainerClients clients = ContainerClients.logIn();
    Journal journal = clients.ownRun();
    MasterRegistration master = new MasterRegistration(clients.conf);
    String problem = null;
    if (new ContainerLayout(journal.known().spec()).shared()) {
      AtomicReference<Double> progress = new AtomicReference<>(0.0);
      // The supervisor needs nothing from the ResourceManager, and does not wait for it.
      Future<?> heartbeats =
          Threads.start(
              "heartbeat", () -> master.beatUntilDone(() -> requireNonNull(progress.get())));
      try (ContainerSession session = new ContainerSession(clients)) {
        session.supervise(journal, progress::set);
      }
      master.done();
      Threads.join(heartbeats);
    } else {
      problem = new SupervisorAllocator(clients, journal, master).run().orElse(null);
    }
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
