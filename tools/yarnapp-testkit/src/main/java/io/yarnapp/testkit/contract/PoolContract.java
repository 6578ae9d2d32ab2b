package io.yarnapp.testkit.contract;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.PoolSpec;
import io.yarnapp.PoolStatus;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** What the topics of pools share. */
abstract class PoolContract extends YarnContract {
  PoolContract(Subject subject) {
    super(subject);
  }

  /** Starts a pool with one worker, which all its runs then share. */
  final String startSingle(String name) {
    launcher.startPool(PoolSpec.named(name).workers(1).idleTimeout(PATIENCE));
    return name;
  }

  final List<PoolStatus> poolsNamed(String name) {
    return launcher.pools().stream().filter(pool -> pool.name().equals(name)).collect(toList());
  }

  static String containerOf(Run run) {
    return run.status().history().get(0).containerId();
  }

  final Run succeed(AppSpec.Builder spec) throws InterruptedException, TimeoutException {
    Run run = launcher.launch(spec.build());
    awaitState(run, RunState.SUCCEEDED);
    return run;
  }

  static void awaitNothingLeft(String application) throws IOException, YarnException {
    awaitFinalStatus(application, FinalApplicationStatus.SUCCEEDED);
    assertThat(
            cluster()
                .fileSystem()
                .globStatus(
                    new org.apache.hadoop.fs.Path(
                        homePath(
                            ".yarnapp/pools/{" + application + ",names/*/" + application + "}"))))
        .isEmpty();
    eventually().until(() -> cluster().faults().containers(application).isEmpty());
  }
}
