package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.record.InstanceReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What really happens to the programs of a {@link World}, and the checks of what is said of them.
 */
final class Truth {
  private record Start(String run, int attempt) {}

  private final Map<String, Integer> starts = new HashMap<>();
  private final Map<Start, RunState> exits = new HashMap<>();
  private final Set<Start> alive = new HashSet<>();
  private final Map<String, RunState> finalStates = new HashMap<>();
  private final Map<String, Integer> lastAttempts = new HashMap<>();

  /** Launches are told apart by the names of their specs. */
  private final Set<String> launchesThatStarted = new HashSet<>();

  private final Set<String> launchesSaidNotTo = new HashSet<>();

  /** False once a cleaner or an operator may have freed the key. */
  boolean keyProtects = true;

  void countStart(RunRecord run) {
    assertThat(starts.merge(run.id(), 1, Integer::sum))
        .as("starts of a run")
        .isLessThanOrEqualTo(1 + run.spec().retries() + run.spec().restarts());
  }

  void started(RunRecord run, int attempt) {
    countStart(run);
    assertThat(launchesSaidNotTo)
        .as("launches that started nothing")
        .doesNotContain(run.spec().name());
    launchesThatStarted.add(run.spec().name());
    if (run.spec().key().isPresent()) {
      assertThat(
              starts.keySet().stream()
                  .map(RunIds::runIn)
                  .distinct()
                  .filter(id -> !finalStates.containsKey(id)))
          .as("live runs of a key")
          .hasSizeLessThan(2);
      boolean stray = attempt < lastAttempts.getOrDefault(run.id(), 0);
      assertThat(alive)
          .as("last attempts of the key's other runs")
          .noneMatch(other ->
              keyProtects
                  && !stray
                  && !other.run.startsWith(run.runId())
                  && other.attempt == lastAttempts.get(other.run));
    }
    alive.add(new Start(run.id(), attempt));
    assertThat(run.inheritance().instances().get(run.instance().orElse(0)))
        .as("a start of an instance that has succeeded")
        .isFalse();
  }

  void gone(String run, int attempt) {
    alive.remove(new Start(run, attempt));
  }

  void exited(String run, int attempt, RunState state) {
    exits.put(new Start(run, attempt), state);
  }

  int runsStarted() {
    return (int) starts.keySet().stream().map(RunIds::runIn).distinct().count();
  }

  void saidNothingStarted(String launch) {
    assertThat(launchesThatStarted).as("launches that started something").doesNotContain(launch);
    launchesSaidNotTo.add(launch);
  }

  /** Takes how many of the run's applications the platform has seen end. */
  void check(RunRecord run, int endedApplications) {
    lastAttempts.merge(run.id(), run.claims().size(), Math::max);
    Outcome outcome = run.outcome().orElse(null);
    if (outcome == null) {
      return;
    }
    assertThat(finalStates.computeIfAbsent(run.id(), id -> run.state()))
        .as("a final state")
        .isEqualTo(run.state());
    if (outcome.stopped()) {
      assertThat(alive)
          .as("programs of a stopped run")
          .noneMatch(start -> start.run.equals(run.id()));
    }
    if (outcome.attempts() == 0) {
      saidNothingStarted(run.spec().name());
    }
    if (outcome.succeeded() || (run.state() == RunState.FAILED && outcome.attempts() > 0)) {
      assertThat(exits.get(new Start(run.id(), outcome.attempts())))
          .as("the last attempt's exit")
          .isEqualTo(run.state());
    } else if (run.state() == RunState.FAILED
        && !run.refused()
        && !outcome.message().contains("the jar")) {
      assertThat(endedApplications).as("failed applications: " + outcome).isGreaterThanOrEqualTo(3);
    }
  }

  /** The same for a run that has instances. */
  void check(RunRecord run, InstanceReader instances) throws IOException {
    Outcome outcome = run.outcome().orElse(null);

    for (int number = 0; number < run.spec().instances(); number++) {
      RunRecord instance = instances.open(number).known();
      lastAttempts.merge(instance.id(), instance.claims().size(), Math::max);
      if (outcome != null) {
        RunState state = outcome.unsuccessfulInstances().getOrDefault(number, RunState.SUCCEEDED);
        assertThat(instance.state()).as("an instance of " + outcome).isEqualTo(state);
        if (state == RunState.SUCCEEDED) {
          int last = run.isArray() ? instance.claims().size() : run.claims().size();
          assertThat(exits.get(new Start(instance.id(), last)))
              .as("an instance's last exit")
              .isEqualTo(state);
        }
        assertThat(state == RunState.LOST && run.state() == RunState.FAILED)
            .as("a loss that passes for a failure")
            .isFalse();
      }
    }
    if (outcome == null) {
      return;
    }
    assertThat(finalStates.computeIfAbsent(run.id(), id -> run.state()))
        .as("a final state")
        .isEqualTo(run.state());
    assertThat(outcome.succeeded())
        .as("a success")
        .isEqualTo(outcome.unsuccessfulInstances().isEmpty());
    assertThat(
            starts.entrySet().stream()
                .filter(start -> start.getKey().startsWith(run.id()))
                .mapToInt(Map.Entry::getValue)
                .sum())
        .as("starts of all instances")
        .isLessThanOrEqualTo(outcome.attempts());
    if (outcome.stopped()) {
      assertThat(alive)
          .as("programs of a stopped run")
          .noneMatch(start -> start.run.startsWith(run.id()));
    }
    if (outcome.attempts() == 0) {
      saidNothingStarted(run.spec().name());
    }
  }
}
