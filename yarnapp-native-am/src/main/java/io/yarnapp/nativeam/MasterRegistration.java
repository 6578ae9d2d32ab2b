package io.yarnapp.nativeam;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.startup.QuickUnregisteringClient;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.token.SecretManager;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.exceptions.ApplicationAttemptNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * The ApplicationMaster's side of the talk with the ResourceManager. Calls wait out an outage, and
 * {@link AMRMClient} registers again by itself after a restart.
 */
final class MasterRegistration {
  static final long HEARTBEAT_MILLIS = 1000;

  /** The claim goes first. Registering then overlaps the start of the program's JVM. */
  private static final long REGISTER_DELAY_MILLIS = 40;

  private static final long RECORD_WAIT_MILLIS = 5000;

  private final Configuration conf;
  private final CountDownLatch recordRead = new CountDownLatch(1);
  private final List<AllocateResponse> news = new ArrayList<>();
  private volatile float progress;
  private long lastBeat = Ticker.SYSTEM.elapsed();
  private final CountDownLatch done = new CountDownLatch(1);
  private @Nullable AMRMClient<AMRMClient.ContainerRequest> client;

  MasterRegistration(Configuration conf) {
    this.conf = conf;
  }

  /** Returns the client, registering first if this is the first use. */
  synchronized AMRMClient<AMRMClient.ContainerRequest> client() throws IOException, YarnException {
    if (client == null) {
      AMRMClient<AMRMClient.ContainerRequest> created = new QuickUnregisteringClient();
      created.init(ClientTuning.patient(conf));
      created.start();
      try {
        created.registerApplicationMaster(ContainerCommands.variable("NM_HOST"), -1, "");
      } catch (IOException | YarnException e) {
        if (!YarnDiagnostics.isRepeatedRegistration(e)) {
          created.stop();
          throw e;
        }
      }
      client = created;
    }
    return client;
  }

  /**
   * Keeps up heartbeats until {@link #done}, on a thread that never touches the file system: YARN
   * would kill the program of a master that has been silent for as long as that can hang. Errors
   * end them; the supervisor goes on regardless.
   */
  boolean beatUntilDone() throws InterruptedException {
    recordRead.await(RECORD_WAIT_MILLIS, MILLISECONDS);
    boolean known = done.await(REGISTER_DELAY_MILLIS, MILLISECONDS) || call(this::client);
    while (known && !done.await(HEARTBEAT_MILLIS, MILLISECONDS)) {
      known = call(this::beatIfDue);
    }
    return known;
  }

  void recordIsRead() {
    recordRead.countDown();
  }

  void setProgress(double fraction) {
    progress = (float) fraction;
  }

  /**
   * Sends a heartbeat now, and returns all answers that have told of containers since the last
   * call.
   */
  synchronized List<AllocateResponse> takeNews() throws IOException, YarnException {
    beat();
    List<AllocateResponse> taken = new ArrayList<>(news);
    news.clear();
    return taken;
  }

  private synchronized void beatIfDue() throws IOException, YarnException {
    if (Ticker.SYSTEM.elapsed() - lastBeat >= HEARTBEAT_MILLIS) {
      beat();
    }
  }

  private synchronized void beat() throws IOException, YarnException {
    AllocateResponse response = client().allocate(progress);
    lastBeat = Ticker.SYSTEM.elapsed();
    if (!response.getAllocatedContainers().isEmpty()
        || !response.getCompletedContainersStatuses().isEmpty()
        || response.getPreemptionMessage() != null) {
      news.add(response);
    }
  }

  /** Returns false if further calls are of no use. */
  static boolean call(Call call) {
    try {
      call.make();
    } catch (ApplicationAttemptNotFoundException | SecretManager.InvalidToken e) {
      Log.warn("The ResourceManager no longer knows this attempt", e);
      return false;
    } catch (IOException | YarnException e) {
      Log.warn("A heartbeat failed", e);
    }
    return true;
  }

  synchronized void release(ContainerId container) {
    requireNonNull(client).releaseAssignedContainer(container);
  }

  void done() {
    done.countDown();
  }

  void unregister(RunState state, String diagnosis) throws IOException, YarnException {
    FinalApplicationStatus status =
        state == RunState.SUCCEEDED
            ? FinalApplicationStatus.SUCCEEDED
            : state == RunState.CANCELLED
                ? FinalApplicationStatus.KILLED
                : FinalApplicationStatus.FAILED;
    client().unregisterApplicationMaster(status, diagnosis, "");
  }

  interface Call {
    void make() throws IOException, YarnException;
  }
}
