package io.yarnapp.nativeam;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ContainerHost;
import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Layout;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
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
    Configuration conf = Launches.enter();
    ContainerRun here = new ContainerRun(conf);
    Master master = new Master(conf);
    String problem = null;
    if (new Layout(here.journal.known().spec).shared()) {
      ContainerHost host = new ContainerHost(here);
      // The supervisor needs nothing from the ResourceManager, and does not wait for it.
      Future<?> heartbeats = Threads.start("heartbeat", () -> master.beatUntilDone(host::progress));
      host.supervise();
      master.done();
      Threads.join(heartbeats);
    } else {
      problem = new Placer(here, master).run().orElse(null);
    }
    RunRecord run = here.journal.known();
    if (problem == null
        && !run.finished()
        && run.submission().application.equals(here.application())) {
      return 1; // A later attempt of this application has the run, and unregisters.
    }
    master.unregister(run.state(), problem != null ? problem : here.diagnosis());
    return 0;
  }
}
