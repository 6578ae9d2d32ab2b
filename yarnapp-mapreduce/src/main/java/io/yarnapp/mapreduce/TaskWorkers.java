package io.yarnapp.mapreduce;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.Master;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.yarn.ErrorLog;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.jspecify.annotations.Nullable;

/**
 * A job's map tasks, as the workers of a run that has instances. MapReduce's master starts and
 * replaces them, and says which have ended.
 */
final class TaskWorkers implements PoolHost {
  private static final long POLL_MILLIS = 500;
  private static final int EVENTS_AT_ONCE = 1000;
  private static final int MAX_FAILED_STARTS = 3;

  private final ContainerClients clients;
  private final Configuration job;
  private final JobID id;

  /** The workers that have been heard from, by their containers. */
  private final Map<String, TaskAttemptID> tasks = new ConcurrentHashMap<>();

  private final Map<TaskAttemptID, ContainerExit> exits = new ConcurrentHashMap<>();

  /** For each task, how many attempts in a row have failed before their worker was up. */
  private final Map<TaskID, Integer> failedStarts = new HashMap<>();

  private volatile @Nullable String reasonToGiveUp;
  private int eventsRead;

  private TaskWorkers(ContainerClients clients, Configuration job, JobID id) {
    this.clients = clients;
    this.job = ClientTuning.impatient(job);
    this.id = id;
  }

  /** In MapReduce's master: leads the workers on threads of their own, until the run has ended. */
  static void lead(ContainerClients clients, Configuration job, JobID id) {
    TaskWorkers workers = new TaskWorkers(clients, job, id);
    Threads.spawn("master", workers::leadOrHalt);
  }

  private void leadOrHalt() {
    try (Hints hints = clients.openHints()) {
      Wakeups wakeups = new Wakeups(hints, Ticker.SYSTEM);
      Future<?> watching = Threads.start("tasks", () -> watch(wakeups));
      Master.End end = clients.masterOfOwnRun(this, hints, wakeups).run();
      watching.cancel(true);
      if (end == Master.End.FAILED) {
        giveUp();
      }
      if (end != Master.End.SUPERSEDED) {
        return;
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      ErrorLog.report(e);
    }
    // With no master its workers would wait for ever.
    Runtime.getRuntime().halt(1);
  }

  /** A task has many attempts, since each instance that outgrows its memory costs one. */
  private void giveUp() throws IOException, InterruptedException {
    Ending ending = Ending.of(RunState.FAILED, reasonToGiveUp().orElse(""));
    clients.ownRun().update(now -> JournalRules.giveUp(now, clients.application(), ending));
    new YARNRunner(job).killJob(id);
  }

  private boolean watch(Wakeups master) throws InterruptedException {
    YARNRunner runner = new YARNRunner(job);
    while (true) {
      Thread.sleep(POLL_MILLIS);
      try {
        for (TaskCompletionEvent event :
            runner.getTaskCompletionEvents(id, eventsRead, EVENTS_AT_ONCE)) {
          ended(event, runner);
          eventsRead++;
          master.wake();
        }
      } catch (IOException | RuntimeException e) {
        Log.warn("Cannot learn which tasks have ended", e);
      }
    }
  }

  private void ended(TaskCompletionEvent event, YARNRunner runner)
      throws IOException, InterruptedException {
    TaskAttemptID task = event.getTaskAttemptId();
    boolean failed = event.getStatus() != TaskCompletionEvent.Status.SUCCEEDED;
    ContainerExit exit =
        failed
            ? YarnDiagnostics.exitOf(String.join("\n", runner.getTaskDiagnostics(task)))
            : ContainerExit.lost("");
    exits.putIfAbsent(task, exit);
    if (tasks.containsValue(task)) {
      failedStarts.clear();
      reasonToGiveUp = null;
    } else if (event.getStatus() == TaskCompletionEvent.Status.FAILED
        && failedStarts.merge(task.getTaskID(), 1, Integer::sum) >= MAX_FAILED_STARTS) {
      reasonToGiveUp = "The job's tasks cannot start: " + exit.detail;
    }
  }

  @Override
  public void heardFrom(String container, String task) {
    if (ContainerId.fromString(container)
        .getApplicationAttemptId()
        .equals(clients.container.getApplicationAttemptId())) {
      tasks.computeIfAbsent(container, first -> TaskAttemptID.forName(task));
    }
  }

  @Override
  public Set<String> held() {
    return tasks.entrySet().stream()
        .filter(task -> !exits.containsKey(task.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  @Override
  public void want(int containers) {
    // The job has as many tasks as the run can keep busy.
  }

  @Override
  public void release(String container, String reason) {
    TaskAttemptID task = tasks.get(container);
    if (task != null && exits.putIfAbsent(task, ContainerExit.lost(reason)) == null) {
      runAside(() -> TaskFailures.fail(job, task));
    }
  }

  /** MapReduce has its task timeout. */
  @Override
  public Optional<String> absenceOf(String container) {
    return Optional.empty();
  }

  @Override
  public ContainerExit exitOf(String container) {
    return Optional.ofNullable(tasks.get(container))
        .map(exits::get)
        .orElseGet(() -> clients.exitUnderEarlierMaster(container));
  }

  @Override
  public int master() {
    return clients.container.getApplicationAttemptId().getAttemptId();
  }

  @Override
  public Optional<String> reasonToGiveUp() {
    return Optional.ofNullable(reasonToGiveUp);
  }

  @Override
  public void stopChildren(RunRecord run, Claim attempt) {
    clients.manager.killChildren(run, attempt);
  }
}
