package io.yarnapp.nativeam;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Fate;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Layout;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/** Keeps one container with a supervisor going for as long as the journal has work for it. */
final class Placer {
  private static final int MAX_IDLE_FAILURES = 3;
  private static final long PROGRESS_MILLIS = 10_000;

  private final ContainerRun here;
  private final Journal journal;
  private final Master master;
  private final Queue<ContainerStatus> ended = new ArrayDeque<>();
  private final Nodes nodes;
  private AMRMClient.@Nullable ContainerRequest request;
  private @Nullable Vigil current;
  private long changedAt = Ticker.SYSTEM.elapsed();
  private long progressReadAt;
  private float progress;
  private int idleFailures;
  private String lastFailure = "";

  Placer(ContainerRun here, Master master) {
    this.here = here;
    this.journal = here.journal;
    this.master = master;
    this.nodes = new Nodes(here);
  }

  /** Returns when this application has nothing left to do; with a reason if it has failed. */
  Optional<String> run() throws IOException, YarnException, InterruptedException {
    while (true) {
      try {
        consultRecord();
      } catch (IOException e) {
        Log.warn("Cannot reach the record; trying again", e);
      }
      RunRecord run = journal.known();
      if ((run.finished() && current == null)
          || !run.submission().application.equals(here.application())) {
        return Optional.empty();
      }
      if (idleFailures >= MAX_IDLE_FAILURES) {
        return Optional.of(
            "The program's container failed before it could start the program: "
                + Fate.summary(lastFailure));
      }
      try {
        heartbeat(run);
      } catch (InvalidResourceRequestException e) {
        Ending refused =
            Ending.of(RunState.FAILED, "YARN refused the program's container: " + Texts.cause(e));
        journal.update(now -> Rules.giveUp(now, here.application(), refused));
        return Optional.of(refused.message());
      }
      if (ended.isEmpty()) {
        // Quick while a container is about to arrive or a short program to end.
        Thread.sleep(
            Math.min(Master.HEARTBEAT_MILLIS, 25 + (Ticker.SYSTEM.elapsed() - changedAt) / 10));
      }
    }
  }

  private void consultRecord() throws IOException, InterruptedException {
    if (current == null || !journal.known().openClaim().isPresent()) {
      journal.read();
      journal.expireIfOverdue("the queue gave it no container");
    }
    Vigil watched = current;
    Optional<String> loss = watched == null ? Optional.empty() : watched.loss();
    if (watched != null && loss.isPresent()) {
      master.release(watched.container.getId());
      ended.add(
          ContainerStatus.newInstance(
              watched.container.getId(),
              ContainerState.COMPLETE,
              loss.get(),
              ContainerExitStatus.ABORTED));
      current = null;
    }
    for (ContainerStatus status; (status = ended.peek()) != null; ended.remove()) {
      settle(
          status.getContainerId().toString(),
          "exitCode: " + status.getExitStatus() + ". " + status.getDiagnostics());
    }
    Optional<Claim> open = journal.known().openClaim();
    long now = Ticker.SYSTEM.elapsed();
    if (open.isPresent()
        && now - progressReadAt >= Math.min(PROGRESS_MILLIS, (now - changedAt) / 3)) {
      progress = (float) journal.files(open.get()).progress().fraction;
      progressReadAt = now;
    }
  }

  private void settle(String container, String diagnostics)
      throws IOException, InterruptedException {
    RunRecord run = journal.read();
    Claim open = run.openClaim().filter(claim -> claim.container.equals(container)).orElse(null);
    if (open != null) {
      Fate.awaitStop(journal, open, Ticker.SYSTEM);
      Fate.settle(journal, open, diagnostics, here::stopChildren);
    }
    boolean claimed = run.claims().stream().anyMatch(claim -> claim.container.equals(container));
    idleFailures = claimed ? 0 : idleFailures + 1;
    lastFailure = diagnostics;
  }

  private void heartbeat(RunRecord run) throws IOException, YarnException {
    AMRMClient<AMRMClient.ContainerRequest> client = master.client();
    if (current == null && request == null && ended.isEmpty()) {
      request =
          new AMRMClient.ContainerRequest(
              new Layout(run.spec).program(),
              null,
              null,
              Priority.newInstance(1),
              true,
              run.spec.nodeLabel().orElse(null));
      client.addContainerRequest(request);
      changedAt = Ticker.SYSTEM.elapsed();
    }
    AllocateResponse response = client.allocate(progress);
    for (Container container : response.getAllocatedContainers()) {
      if (request != null) {
        client.removeContainerRequest(request);
        request = null;
      }
      if (current != null || !start(container, run)) {
        client.releaseAssignedContainer(container.getId());
      }
    }
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      if (current != null && status.getContainerId().equals(current.container.getId())) {
        current = null;
        ended.add(status);
      }
    }
  }

  private boolean start(Container container, RunRecord run) {
    try {
      current = nodes.start(container, run);
      changedAt = Ticker.SYSTEM.elapsed();
      return true;
    } catch (IOException | YarnException e) {
      idleFailures++;
      lastFailure = Texts.cause(e);
      return false;
    }
  }
}
