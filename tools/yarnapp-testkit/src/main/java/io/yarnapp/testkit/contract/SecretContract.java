package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Keyholder;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Secrets reach the program and stay out of its record; so does the choice of a JDK reach it. */
public abstract class SecretContract extends Contract {
  protected SecretContract(Subject subject) {
    super(subject);
  }

  @Test
  void secretsArriveUnchangedInEitherKindOfJvm() throws Exception {
    List<String> values = AwkwardText.forProcess();
    for (boolean forked : new boolean[] {false, true}) {
      AppSpec.Builder spec = spec(Keyholder.class, newStage()).forked(forked);
      for (int i = 0; i < values.size(); i++) {
        spec.secret("secret." + i, values.get(i));
      }
      Run run = launcher.launch(spec.build());
      assertThat(awaitState(run, RunState.SUCCEEDED).results())
          .containsEntry("hash", String.valueOf(values.hashCode()));
    }
  }

  @Test
  void theProgramRunsOnTheJdkThatItsSpecNames() throws Exception {
    String home = System.getProperty("java.home");
    Run run = launcher.launch(spec(Keyholder.class, newStage()).javaHome(home).build());
    Run nowhere =
        launcher.launch(spec(Keyholder.class, newStage()).javaHome("/no/such/jdk").build());

    assertThat(awaitState(run, RunState.SUCCEEDED).results())
        .containsEntry("java", System.getProperty("java.version"));
    assertThat(awaitState(nowhere, RunState.FAILED).message()).contains("/no/such/jdk");
  }
}
