package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** What the topics of instances share. */
abstract class InstanceContract extends Contract {
  /** Waits in a script until the test releases the stage. */
  static final String AWAIT_RELEASE =
      "until [ -e \"$s/" + Stage.RELEASED + "\" ]; do sleep 0.1; done; ";

  InstanceContract(Subject subject) {
    super(subject);
  }

  /** Starts a spec for a script that has its instance in $i and its stage's folder in $s. */
  final AppSpec.Builder instances(int count, String script, Stage stage) {
    return shell("i=$YARNAPP_INSTANCE s=${0%/*}; echo $i >> \"$s/instances\"; " + script, stage)
        .instances(count);
  }

  /** Returns the instance of each start, as the programs themselves have noted it. */
  static List<Integer> starts(Stage stage) {
    return stage.marks("instances").stream().map(Integer::valueOf).sorted().collect(toList());
  }

  static void awaitCount(Run run, RunState state, int count) {
    eventually()
        .until(() ->
            run.status().instanceCounts().getOrDefault(state, 0) == count || run.future().isDone());
    assertThat(run.status().instanceCounts())
        .as(() -> run.status().outcome().toString())
        .containsEntry(state, count);
  }

  static String text(InputStream stream) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (InputStream in = stream) {
      for (int next = in.read(); next >= 0; next = in.read()) {
        bytes.write(next);
      }
    }
    return bytes.toString(UTF_8.name());
  }
}
