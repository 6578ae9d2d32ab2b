package io.yarnapp.nativeam;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/** Keeps one container with a supervisor going for as long as the journal has work for it. */
final class SupervisorAllocator {

  private static final long PROGRESS_MILLIS = 10_000;

  private final ContainerClients clients;
  private final Journal journal;
  private final MasterRegistration master;
  private final ContainerLedger ledger;
  private final NodeManagers nodes;
  private AMRMClient.@Nullable ContainerRequest request;
  private @Nullable Container current;
  private long changedAt = Ticker.SYSTEM.elapsed();
  private long progressReadAt;

  /**
   * What the next container needs. They are looked up before it is asked for, so that an outage
   * costs no container.
   */
  private @Nullable Map<String, LocalResource> files;

  SupervisorAllocator(ContainerClients clients, Journal journal, MasterRegistration master) {
    this.clients = clients;
    this.journal = journal;
    this.ledger = new ContainerLedger(journal, Ticker.SYSTEM, clients.manager::killChildren);
    this.master = master;
    this.nodes = new NodeManagers(clients);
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
          || !run.submission().application.equals(clients.application())) {
        return Optional.empty();
      }
      if (ledger.reasonToGiveUp().isPresent()) {
        return ledger.reasonToGiveUp();
      }
      try {
        heartbeat(run);
      } catch (InvalidResourceRequestException e) {
        Ending refused =
            Ending.of(RunState.FAILED, "YARN refused the program's container: " + Texts.cause(e));
        journal.update(now -> JournalRules.giveUp(now, clients.application(), refused));
        return Optional.of(refused.message());
      }
      if (ledger.isSettled()) {
        // Quick while a container is about to arrive or a short program to end.
        Thread.sleep(
            Math.min(
                MasterRegistration.HEARTBEAT_MILLIS,
                25 + (Ticker.SYSTEM.elapsed() - changedAt) / 10));
      }
    }
  }

  private void consultRecord() throws IOException, InterruptedException {
    if (current == null || !journal.known().openClaim().isPresent()) {
      journal.read();
      journal.expireIfOverdue("the queue gave it no container");
    }
    Container watched = current;
    Optional<String> absence =
        watched != null && ledger.isSupervisorSilent()
            ? nodes.absenceOf(watched)
            : Optional.empty();
    if (watched != null && absence.isPresent()) {
      master.release(watched.getId());
      ledger.ended(watched.getId().toString(), ContainerExit.lost(absence.get()));
      current = null;
    }
    ledger.settle();
    if (current == null && files == null && !journal.known().finished()) {
      lookUpFiles();
    }
    Optional<Claim> open = journal.known().openClaim();
    long now = Ticker.SYSTEM.elapsed();
    if (open.isPresent()
        && now - progressReadAt >= Math.min(PROGRESS_MILLIS, (now - changedAt) / 3)) {
      master.setProgress(journal.files(open.get()).progress().fraction);
      progressReadAt = now;
    }
  }

  private void lookUpFiles() throws IOException {
    try {
      files = new ContainerLinks(journal.known()).resources(clients.home, true);
    } catch (IOException e) {
      if (!(e instanceof FileNotFoundException) && HadoopErrors.isOutage(e)) {
        throw e;
      }
      ledger.failedToStart(Texts.cause(e));
    }
  }

  private void heartbeat(RunRecord run) throws IOException, YarnException {
    AMRMClient<AMRMClient.ContainerRequest> client = master.client();
    if (files != null && request == null && ledger.isSettled()) {
      request = nodes.requestFor(run);
      client.addContainerRequest(request);
      changedAt = Ticker.SYSTEM.elapsed();
    }
    for (AllocateResponse response : master.takeNews()) {
      follow(response, client, run);
    }
  }

  private void follow(
      AllocateResponse response, AMRMClient<AMRMClient.ContainerRequest> client, RunRecord run) {
    for (Container container : response.getAllocatedContainers()) {
      if (request != null) {
        client.removeContainerRequest(request);
        request = null;
      }
      if (files == null || !start(container, run, files)) {
        client.releaseAssignedContainer(container.getId());
      }
    }
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      if (current != null && status.getContainerId().equals(current.getId())) {
        current = null;
        ledger.ended(status.getContainerId().toString(), YarnDiagnostics.exitOf(status));
      }
    }
  }

  private boolean start(Container container, RunRecord run, Map<String, LocalResource> needed) {
    files = null;
    try {
      nodes.start(container, SupervisorMain.class, "", run, needed);
      current = container;
      ledger.started();
      changedAt = Ticker.SYSTEM.elapsed();
      return true;
    } catch (IOException | YarnException e) {
      ledger.failedToStart(Texts.cause(e));
      return false;
    }
  }
}
