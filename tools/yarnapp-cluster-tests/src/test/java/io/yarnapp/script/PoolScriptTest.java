package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.PoolSpec;
import io.yarnapp.Run;
import io.yarnapp.core.Threads;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pools on the command line, and their sockets under a flood. */
@Tag("pools")
class PoolScriptTest {
  @TempDir Path folder;

  @Test
  void oneOptionIsAllThatARunNeeds() throws Exception {
    Shell shell = Shell.onSharedCluster(folder, Map.of());
    assertThat(shell.run("yarnapp exec --backend mapreduce --pool script true").exits(125).err())
        .contains("no pools", "--backend native-am", "Nothing started");
    assertThat(
            shell
                .run(
                    "yarnapp exec --key script --pool script --memory 1g sh -c 'echo hello; exit 3'")
                .exits(3)
                .out())
        .isEqualTo("hello\n");
    assertThat(shell.run("yarnapp rerun script").exits(3).out()).isEqualTo("hello\n");
    assertThat(
            shell.run("yarnapp pool start script --workers 1 && yarnapp pool list").exits(0).out())
        .containsPattern("script +RUNNING +\\d/1 +0 +0 +\\d GiB +1 GiB +default");
    assertThat(shell.run("yarnapp exec --pool script --memory 2g true").exits(125).err())
        .contains("memory 2 GiB is above the workers' 1 GiB");
    assertThat(shell.run("yarnapp pool start script --memory 2g").exits(0).err())
        .contains(
            "Replaced the pool \"script\": 1 worker for runs of up to 2 GiB in the queue default");
    shell
        .run(
            "id=$(yarnapp exec --detach --pool script sleep 2) && yarnapp pool stop script && yarnapp wait $id")
        .exits(0);
  }

  @Test
  void junkOnEverySocketChangesNoRun() throws Exception {
    TestCluster cluster = TestCluster.shared();
    AppSpec spec = AppSpec.command("echo").args("hello").pool("flooded").build();
    try (Launcher launcher = Launcher.open("native-am", cluster.settings())) {
      launcher.startPool(PoolSpec.named("flooded").workers(1));
      RunHandle first = (RunHandle) launcher.launch(spec);
      first.await(FaultCluster.PATIENCE);
      List<String> addresses = new ArrayList<>(List.of(first.record().submission().hint));
      for (FileStatus listener :
          cluster
              .fileSystem()
              .globStatus(
                  new org.apache.hadoop.fs.Path(
                      ".yarnapp/pools/"
                          + first.status().applicationId()
                          + "/{master@*,workers/*@*}"))) {
        addresses.add(listener.getPath().getName().replaceAll(".*@", ""));
      }
      assertThat(addresses)
          .hasSize(3)
          .allMatch(address -> address.startsWith("7f000001-"), "on loopback");
      FutureTask<Boolean> flood = Threads.start("flood", () -> flood(addresses));
      try {
        for (int i = 0; i < 10; i++) {
          Run run = launcher.launch(spec);
          assertThat(run.await(FaultCluster.PATIENCE).attempts()).isOne();
          assertThat(run.stdout()).isEqualTo("hello\n");
          assertThat(run.status().history().get(0).containerId())
              .isEqualTo(first.status().history().get(0).containerId());
        }
        assertThat(flood).isNotDone();
      } finally {
        flood.cancel(true);
        launcher.stopPool("flooded");
      }
    }
  }

  private static boolean flood(List<String> addresses) throws IOException {
    Random random = new Random(1);
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      while (!Thread.currentThread().isInterrupted()) {
        byte[] junk = new byte[random.nextBoolean() ? 16 : random.nextInt(2000)];
        random.nextBytes(junk);
        int port =
            Integer.parseInt(addresses.get(random.nextInt(addresses.size())).split("-", -1)[2]);
        socket.send(new DatagramPacket(junk, junk.length, InetAddress.getLoopbackAddress(), port));
      }
    }
    return true;
  }
}
