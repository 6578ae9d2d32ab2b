package io.yarnapp.nativeam;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.PreemptionMessage;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * Gets and gives back the containers of a master's workers. It has a thread of its own, so runs go
 * on while the ResourceManager is down.
 */
final class WorkerAllocator implements PoolHost {
  private final ContainerClients clients;
  private final Workload pool;
  private final MasterRegistration master;
  private final NodeManagers nodes;
  private final String masterHint;
  private final Wakeups poolMaster;

  private final WorkerLedger ledger = new WorkerLedger(Ticker.SYSTEM);
  private final Map<String, Container> containers = new ConcurrentHashMap<>();
  private final Queue<ContainerId> releases = new ConcurrentLinkedQueue<>();
  private final Map<String, Boolean> preemptions = new HashMap<>();
  private final Deque<AMRMClient.ContainerRequest> requests = new ArrayDeque<>();
  private final Semaphore orders = new Semaphore(0);

  private volatile int wanted;
  private volatile @Nullable String refusal;
  private volatile boolean done;
  private long changedAt = Ticker.SYSTEM.elapsed();
  private @Nullable Map<String, LocalResource> files;

  WorkerAllocator(
      ContainerClients clients,
      Workload pool,
      MasterRegistration master,
      String masterHint,
      Wakeups poolMaster) {
    this.clients = clients;
    this.pool = pool;
    this.master = master;
    this.masterHint = masterHint;
    this.poolMaster = poolMaster;
    this.nodes = new NodeManagers(clients);
  }

  /** Returns after {@link #stop}; with false if the ResourceManager no longer knows this master. */
  boolean run() throws InterruptedException {
    while (!done) {
      if (!MasterRegistration.call(this::heartbeat)) {
        return false;
      }
      // Quick while a container is about to arrive or to end.
      long pause =
          Math.min(
              MasterRegistration.HEARTBEAT_MILLIS, 25 + (Ticker.SYSTEM.elapsed() - changedAt) / 10);
      if (orders.tryAcquire(
          requests.isEmpty() && wanted > 0 ? MasterRegistration.HEARTBEAT_MILLIS : pause,
          MILLISECONDS)) {
        orders.drainPermits();
        changedAt = Ticker.SYSTEM.elapsed();
      }
    }
    return true;
  }

  void stop() {
    done = true;
    orders.release();
  }

  private void heartbeat() throws IOException, YarnException {
    AMRMClient<AMRMClient.ContainerRequest> client = master.client();
    for (ContainerId released; (released = releases.poll()) != null; ) {
      client.releaseAssignedContainer(released);
    }
    int lacking = ledger.lacking(wanted) > 0 && hasFiles() ? ledger.lacking(wanted) : 0;
    while (requests.size() < lacking) {
      requests.add(nodes.requestFor(pool));
      client.addContainerRequest(requests.getLast());
      changedAt = Ticker.SYSTEM.elapsed();
    }
    while (requests.size() > lacking) {
      client.removeContainerRequest(requests.remove());
    }
    try {
      for (AllocateResponse response : master.takeNews()) {
        follow(response, client);
      }
    } catch (InvalidResourceRequestException e) {
      refusal = "YARN refused a worker's container: " + Texts.cause(e);
      poolMaster.wake();
    }
  }

  /** They are looked up before a container is asked for, so that an outage costs none. */
  private boolean hasFiles() {
    try {
      files = files != null ? files : new ContainerLinks(pool).resources(clients.home, true);
    } catch (IOException e) {
      if (e instanceof FileNotFoundException || !HadoopErrors.isOutage(e)) {
        ledger.failedToStart(Texts.cause(e));
      }
      Log.warn("Cannot look up the workers' files", e);
    }
    return files != null;
  }

  private void follow(AllocateResponse response, AMRMClient<AMRMClient.ContainerRequest> client) {
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      int code = status.getExitStatus();
      ended(
          status.getContainerId().toString(),
          YarnDiagnostics.exitOf(status),
          code != ContainerExitStatus.ABORTED && code != ContainerExitStatus.PREEMPTED);
    }
    for (Container container : response.getAllocatedContainers()) {
      if (!requests.isEmpty()) {
        client.removeContainerRequest(requests.remove());
      }
      if (files != null && ledger.lacking(wanted) > 0) {
        start(container, files);
      } else {
        client.releaseAssignedContainer(container.getId());
      }
    }
    notePreemptions(response.getPreemptionMessage());
    poolMaster.wake();
  }

  private void start(Container container, Map<String, LocalResource> needed) {
    String id = container.getId().toString();
    containers.put(id, container);
    ledger.started(id);
    try {
      nodes.start(container, WorkerMain.class, masterHint, pool, needed);
    } catch (IOException | YarnException e) {
      releases.add(container.getId());
      ended(id, ContainerExit.lost(Texts.cause(e)), true);
    }
  }

  private void ended(String container, ContainerExit exit, boolean failure) {
    containers.remove(container);
    ledger.ended(container, exit, failure);
  }

  private synchronized void notePreemptions(@Nullable PreemptionMessage message) {
    if (message != null && message.getContract() != null) {
      message
          .getContract()
          .getContainers()
          .forEach(asked -> preemptions.put(asked.getId().toString(), true));
    }
    if (message != null && message.getStrictContract() != null) {
      message
          .getStrictContract()
          .getContainers()
          .forEach(asked -> preemptions.put(asked.getId().toString(), false));
    }
  }

  @Override
  public synchronized Map<String, Boolean> takePreemptions() {
    Map<String, Boolean> taken = new HashMap<>(preemptions);
    preemptions.clear();
    return taken;
  }

  @Override
  public int master() {
    return clients.container.getApplicationAttemptId().getAttemptId();
  }

  @Override
  public void want(int count) {
    int before = wanted;
    wanted = count;
    // Among the workers that it has, a pool's needs change with every run.
    if (count != before && (count == 0 || Math.max(count, before) > ledger.held().size())) {
      orders.release();
    }
  }

  @Override
  public Set<String> held() {
    return ledger.held();
  }

  @Override
  public void cameUp(String container) {
    ledger.cameUp(container);
  }

  @Override
  public void release(String container, String reason) {
    releases.add(ContainerId.fromString(container));
    ended(container, ContainerExit.lost(reason), false);
    orders.release();
    poolMaster.wake();
  }

  @Override
  public Optional<String> reasonToGiveUp() {
    return refusal != null ? Optional.of(refusal) : ledger.reasonToGiveUp();
  }

  @Override
  public Optional<String> absenceOf(String container) {
    return Optional.ofNullable(containers.get(container)).flatMap(nodes::absenceOf);
  }

  @Override
  public ContainerExit exitOf(String container) {
    return ledger.exitOf(container).orElseGet(() -> clients.exitUnderEarlierMaster(container));
  }

  @Override
  public void stopChildren(RunRecord run, Claim attempt) {
    clients.manager.killChildren(run, attempt);
  }

  @Override
  public double tokenAge() {
    return clients.tokenAge();
  }

  @Override
  public void progress(double fraction) {
    master.setProgress(fraction);
  }
}
