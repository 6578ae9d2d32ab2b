package io.yarnapp.mapreduce;

import io.yarnapp.core.Log;
import io.yarnapp.hadoop.ClientTuning;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

/**
 * Asks a job's master why attempts of its task have failed. Nobody else knows, and it tells YARN
 * only that they have.
 */
final class TaskFailures {
  private static final int MAX_EVENTS = 10_000;

  private TaskFailures() {}

  static Optional<String> of(Configuration job, TaskAttemptID attempt) {
    return ask(job, master -> Optional.of(String.join("\n", master.getTaskDiagnostics(attempt))));
  }

  static Optional<String> latest(Configuration job, JobID id) {
    return ask(
        job,
        master ->
            Arrays.stream(master.getTaskCompletionEvents(id, 0, MAX_EVENTS))
                .reduce((earlier, later) -> later)
                .filter(event -> event.getStatus() != TaskCompletionEvent.Status.SUCCEEDED)
                .flatMap(event -> of(job, event.getTaskAttemptId())));
  }

  /** Has the master end an attempt, and start another in its place. */
  static void fail(Configuration job, TaskAttemptID attempt) {
    ask(job, master -> Optional.of(String.valueOf(master.killTask(attempt, true))));
  }

  private static Optional<String> ask(Configuration job, Question question) {
    try {
      return question.put(new YARNRunner(ClientTuning.impatient(job)));
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot reach the job's master about a task", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
  }

  private interface Question {
    Optional<String> put(YARNRunner master) throws IOException, InterruptedException;
  }
}
