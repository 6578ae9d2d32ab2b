package io.yarnapp.testkit.contract;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.yarnapp.AppSpec;
import io.yarnapp.Cleanup;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A user's records begin under concurrent launches, can be listed, and can be cleaned. */
abstract class RecordsContract extends Contract {
  private static final int CALLERS = 8;

  private Launcher own;
  private Stage liveStage;
  private Run live;
  private List<Run> ended;

  RecordsContract(Subject subject) {
    super(subject);
  }

  /** The steps share one set of records, and so take place in order. */
  @TestFactory
  @Execution(ExecutionMode.SAME_THREAD)
  Stream<DynamicTest> fromTheFirstLaunchesToCleaning() {
    return Stream.of(
        dynamicTest("list is newest first", this::listIsNewestFirst),
        dynamicTest("list filters", this::listFilters),
        dynamicTest("clean spares young runs", this::cleanSparesYoungRuns),
        dynamicTest("a dry run removes nothing", this::dryRunRemovesNothing),
        dynamicTest("clean removes only ended runs", this::cleanRemovesOnlyEndedRuns));
  }

  @BeforeAll
  final void makeANewUsersFirstLaunchesAtOnce() throws Exception {
    Map<String, String> root = subject.freshRoot(newFolder());
    liveStage = newStage();
    Stage stage = newStage();
    List<AppSpec> specs = new ArrayList<>();
    specs.add(spec(Waiter.class, liveStage).key("live").build());
    while (specs.size() < CALLERS) {
      specs.add(shell("true", stage).key("ended/" + specs.size()).build());
    }
    List<Run> runs = launchAtOnce(root, specs);
    live = runs.get(0);
    ended = runs.subList(1, CALLERS);
    for (Run run : ended) {
      awaitState(run, RunState.SUCCEEDED);
    }
    awaitEvent(live, liveStage, Stage.STARTED);
    assertThat(stage.starts()).isEqualTo(ended.size());
    own = open(root);
  }

  private List<String> ids(RunFilter filter) {
    return own.list(filter).stream().map(RunStatus::id).collect(toList());
  }

  private void listIsNewestFirst() {
    assertThat(own.list(RunFilter.newest(100)))
        .hasSize(CALLERS)
        .isSortedAccordingTo(Comparator.comparing(RunStatus::launchedAt).reversed());
    assertThat(ids(RunFilter.newest(3))).isEqualTo(ids(RunFilter.newest(100)).subList(0, 3));
  }

  private void listFilters() {
    assertThat(ids(RunFilter.newest(1).inState(RunState.RUNNING))).containsExactly(live.id());
    assertThat(ids(RunFilter.newest(100).named("Waiter"))).containsExactly(live.id());
    assertThat(ids(RunFilter.newest(100).keyPrefix("ended/")))
        .containsExactlyInAnyOrderElementsOf(ended.stream().map(Run::id).collect(toList()));
    Instant launch = live.status().launchedAt();
    assertThat(ids(RunFilter.newest(100).since(launch))).contains(live.id());
    assertThat(ids(RunFilter.newest(100).since(launch.plusMillis(1)))).doesNotContain(live.id());
  }

  private void cleanSparesYoungRuns() {
    Cleanup cleanup = own.clean(Duration.ofHours(1), false);

    assertThat(cleanup.runs() + cleanup.keys() + cleanup.files()).isZero();
    assertThat(ids(RunFilter.newest(100))).hasSize(CALLERS);
  }

  private void dryRunRemovesNothing() {
    Cleanup cleanup = own.clean(Duration.ZERO, true);

    assertThat(cleanup.runs()).isEqualTo(cleanup.keys()).isEqualTo(ended.size());
    assertThat(ids(RunFilter.newest(100))).hasSize(CALLERS);
    assertThat(own.find("ended/1")).isPresent();
  }

  private void cleanRemovesOnlyEndedRuns() throws Exception {
    Cleanup cleanup = own.clean(Duration.ZERO, false);

    assertThat(cleanup.problems()).isEmpty();
    assertThat(cleanup.runs()).isEqualTo(cleanup.keys()).isEqualTo(ended.size());
    assertThat(ids(RunFilter.newest(100))).containsExactly(live.id());
    assertThat(own.find("ended/1")).isEmpty();
    liveStage.mark(Stage.RELEASED);
    awaitState(own.attach("live"), RunState.SUCCEEDED);
  }
}
