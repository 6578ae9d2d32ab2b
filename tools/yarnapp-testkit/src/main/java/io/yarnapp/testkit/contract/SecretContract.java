package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.AwkwardText;
import io.yarnapp.testkit.contract.programs.SecretHasher;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Secrets reach the program unchanged. */
public abstract class SecretContract extends Contract {
  protected SecretContract(Subject subject) {
    super(subject);
  }

  @Test
  void secretsArriveUnchangedInEitherKindOfJvm() throws Exception {
    List<String> values = AwkwardText.forProcess();
    for (boolean forked : new boolean[] {false, true}) {
      AppSpec.Builder spec = spec(SecretHasher.class, newStage()).forked(forked);
      for (int i = 0; i < values.size(); i++) {
        spec.secret("secret." + i, values.get(i));
      }
      Run run = launcher.launch(spec.build());
      assertThat(awaitState(run, RunState.SUCCEEDED).results())
          .containsEntry("hash", String.valueOf(values.hashCode()));
    }
  }

  @Test
  void aSecretVariableReachesACommandAndMayBeLargerThanASecret() throws Exception {
    String value = "微博 $x\n" + String.join("", Collections.nCopies(100_000, "x"));
    Run run =
        launcher.launch(shell("printf %s \"$HUSH\"", newStage()).secretEnv("HUSH", value).build());

    awaitState(run, RunState.SUCCEEDED);
    assertThat(run.stdout()).isEqualTo(value);
  }
}
