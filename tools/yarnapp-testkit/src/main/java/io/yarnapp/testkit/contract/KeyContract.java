package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Rerun;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.YarnAppException;
import io.yarnapp.testkit.contract.programs.Flaky;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A key has one run at a time, whoever launches it and however often. */
abstract class KeyContract extends Contract {
  private static final int CALLERS = 8;

  KeyContract(Subject subject) {
    super(subject);
  }

  private Run race(AppSpec spec) throws Exception {
    List<Run> runs = launchAtOnce(Collections.emptyMap(), Collections.nCopies(CALLERS, spec));
    assertThat(runs).extracting(Run::id).containsOnly(runs.get(0).id());
    assertThat(runs).filteredOn(run -> !run.attached()).hasSize(1);
    return runs.get(0);
  }

  private void assertAttaches(AppSpec.Builder spec, Run run) {
    Run again = launcher.launch(spec.build());
    assertThat(again.id()).isEqualTo(run.id());
    assertThat(again.attached()).isTrue();
  }

  @Test
  void racingCallersStartOneRunAndLaterOnesAttachToIt() throws Exception {
    Stage stage = newStage();
    String key = "../../微博\n\0*" + stage + String.join("", Collections.nCopies(3800, "k"));
    AppSpec spec = spec(Waiter.class, stage).key(key).build();

    Run run = race(spec);

    awaitEvent(run, stage, Stage.STARTED);
    assertAttaches(spec.toBuilder().rerun(Rerun.FINISHED), run);
    assertAttaches(spec.toBuilder().env("HOST", "standby").jar(newFolder()), run);
    assertRefused(launcher, spec.toBuilder().args("more"), "argument");
    assertRefused(launcher, spec(Flaky.class, stage).key(key), "Flaky", "Waiter");
    stage.mark(Stage.RELEASED);
    awaitState(run, RunState.SUCCEEDED);
    assertAttaches(spec.toBuilder(), run);
    assertAttaches(spec.toBuilder().rerun(Rerun.FAILED), run);
    assertThat(launcher.attach(key).status().key()).hasValue(key);
    assertThat(launcher.find(key.replace('k', 'K'))).isEmpty();
    assertThat(launcher.find(key + " ")).isEmpty();
    assertThat(stage.starts()).isOne();
  }

  @Test
  void rerunDecidesWhetherAnEndedRunIsFollowedByAnother() throws Exception {
    Stage stage = newStage();
    String key = "rerun" + stage;
    AppSpec failsOnce = shell("test $(wc -l < \"$0\") -gt 1", stage).key(key).build();
    Run first = launcher.launch(failsOnce);
    awaitState(first, RunState.FAILED);
    assertAttaches(failsOnce.toBuilder(), first);

    Run second = race(failsOnce.toBuilder().rerun(Rerun.FAILED).build());
    awaitState(second, RunState.SUCCEEDED);
    Run third = launcher.launch(failsOnce.toBuilder().rerun(Rerun.FINISHED).build());
    awaitState(third, RunState.SUCCEEDED);

    assertThat(stage.starts()).isEqualTo(3);
    assertThat(launcher.attach(key).id()).isEqualTo(third.id()).isNotEqualTo(second.id());
    awaitState(launcher.attach(first.id()), RunState.FAILED);
  }

  @Test
  void anUnknownRunIsNamed() {
    assertThat(launcher.find("../no such run")).isEmpty();
    assertThatThrownBy(() -> launcher.attach("20200101-000000000-0badf00d"))
        .isInstanceOf(YarnAppException.class)
        .hasMessageContaining("20200101-000000000-0badf00d");
  }

  @Test
  void aKeyIsReleasedOnlyOnceItsRunHasEnded() throws Exception {
    Stage stage = newStage();
    String key = stage.toString();
    AppSpec spec = spec(Waiter.class, stage).key(key).build();
    assertThat(launcher.release(key)).isFalse();
    Run first = launcher.launch(spec);
    assertThatThrownBy(() -> launcher.release(key)).hasMessageContainingAll(first.id(), "cancel");
    stage.mark(Stage.RELEASED);
    awaitState(first, RunState.SUCCEEDED);

    assertThat(launcher.release(key)).isTrue();

    assertThat(launcher.find(key)).isEmpty();
    assertThat(launcher.attach(first.id()).await().succeeded()).isTrue();
  }
}
