package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.examples.RingSum;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.ProcessResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Instances on the command line, with programs that know nothing of yarnapp. */
@Tag("instances")
class InstanceScriptTest {
  @TempDir Path folder;

  @Test
  void anArrayIsRunLookedIntoAndMended() throws Exception {
    Shell shell = Shell.onSharedCluster(folder, Map.of());
    Files.writeString(
        folder.resolve("day.sh"),
        "#!/bin/sh\nprintf 'day %s\\n\\377' $YARNAPP_INSTANCE | tee out\n[ $YARNAPP_INSTANCE != 2 ] || [ -e $1 ] || exit 4\n");

    ProcessResult first =
        shell
            .run(
                "yarnapp exec --key days --instances 4 --parallelism 2 --collect out --file day.sh ./day.sh $PWD/mended | tr -d '\\377'; exit $PIPESTATUS")
            .exits(4);
    assertThat(first.out().lines()).hasSize(8).contains("[0] day 0", "[3] day 3");
    assertThat(first.err()).contains("3 of 4 instances succeeded; FAILED: 2");
    assertThat(shell.run("yarnapp status days; yarnapp status --instances days").exits(0).out())
        .containsPattern("Instances +3 SUCCEEDED, 1 FAILED")
        .containsPattern("\n2 +FAILED +1 +4 ");

    shell.run("touch mended; yarnapp rerun days >/dev/null").exits(0);
    shell
        .run(
            "yarnapp fetch days got && yarnapp logs --instance 1 days | cmp - got/1/out && ls got/2/out")
        .exits(0);
    assertThat(shell.run("yarnapp status --json days").out())
        .contains("\"attempts\":1,", "\"SUCCEEDED\":4");
  }

  @Test
  void aRingFindsItselfOnTheCluster() throws Exception {
    try (Launcher launcher = Launcher.open("native-am", TestCluster.shared().settings())) {
      Run run = launcher.launch(RingSum.of(1, 20, 300).build());

      assertThat(run.await(FaultCluster.PATIENCE).message()).isEqualTo("All 3 instances succeeded");
      assertThat(run.instance(0).status().outcome().orElseThrow().results())
          .containsEntry("sum", "321");
    }
  }

  @Test
  void aZooKeeperEnsembleFormsFromItsPeersAndReplicatesAWrite() throws Exception {
    Shell shell = Shell.onSharedCluster(folder, Map.of());
    Files.copy(Path.of("src/test/resources/zookeeper.sh"), folder.resolve("zookeeper.sh"));
    String id =
        shell
            .run(
                "yarnapp exec --detach --instances 3 --together --memory 1536m --file zookeeper.sh ./zookeeper.sh")
            .exits(0)
            .out()
            .trim();
    try (Launcher launcher = Launcher.open("native-am", TestCluster.shared().settings())) {
      Run run = launcher.attach(id);
      try {
        FaultCluster.await("the servers")
            .until(() ->
                run.stdout().lines().filter(line -> line.contains("peers ")).count() == 3
                    || run.future().isDone());
        String[] peers =
            run.instance(0)
                .stdout()
                .lines()
                .findFirst()
                .orElseThrow()
                .replace("peers ", "")
                .split(",", -1);
        onceServing(
            peers[0],
            run,
            client ->
                client.create(
                    "/greeting",
                    new byte[] {42},
                    ZooDefs.Ids.OPEN_ACL_UNSAFE,
                    CreateMode.PERSISTENT));
        onceServing(
            peers[2],
            run,
            client -> assertThat(client.getData("/greeting", false, null)).containsExactly(42));
      } finally {
        run.cancel();
      }
      assertThat(run.await(FaultCluster.PATIENCE).stopped()).isTrue();
    }
  }

  private static void onceServing(String server, Run run, ThrowingConsumer<ZooKeeper> use)
      throws Exception {
    try (ZooKeeper client = new ZooKeeper(server, 10_000, event -> {})) {
      FaultCluster.await("a quorum")
          .until(() -> client.getState().isConnected() || run.future().isDone());
      assertThat(run.future()).as(run::stderr).isNotDone();
      assertThat(client).satisfies(use);
    }
  }
}
