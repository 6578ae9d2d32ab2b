package io.yarnapp.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.process.ProcessResult;
import io.yarnapp.testkit.process.TestProcess;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** bin/yarnapp on the shared cluster. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class ClusterScriptTest {
  @TempDir Path folder;

  private Shell shell() {
    return Shell.onSharedCluster(folder, Map.of());
  }

  /** {@link MatrixTest} and {@link UpgradeTest} play it on both backends. */
  @Test
  void aSchedulerDetachesFollowsResumesAndCancels() throws Exception {
    shell().playScheduler("native-am");
  }

  @Test
  void theManualsCommandsForASchedulerWorkAndCanBeRepeated() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Report.java"),
            "package com.acme; public class Report { public static void main(String[] a) { System.out.println(a[0] + \" at \" + System.nanoTime()); } }");
    String page = Files.readString(Path.of("../../docs/schedulers.md"));
    String commands =
        Pattern.compile("(?ms)^```sh\n(.*?)^```")
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    shell()
        .run(
            "\"$JAVA_HOME/bin/javac\" --release 8 -d . \"$1\" && \"$JAVA_HOME/bin/jar\" cf report.jar com",
            source.toString())
        .exits(0);

    String first = shell().run("set -e; day=2027-01-01\n" + commands).exits(0).out();
    String again = shell().run("set -e; day=2027-01-01\n" + commands).exits(0).out();

    assertThat(first).startsWith("2027-01-01 at ");
    assertThat(again.lines().findFirst()).isEqualTo(first.lines().findFirst());
    assertThat(folder.resolve("report.log")).content().startsWith("2027-01-01 at ").hasLineCount(1);
  }

  @Test
  void sigtermCancelsAnAttachedRun() throws Exception {
    ProcessResult run =
        shell()
            .start(
                "exec yarnapp exec --backend native-am sh -c 'trap \"echo down; exit\" TERM; echo up; sleep 200 & wait'")
            .awaitOutput("up")
            .terminate()
            .exits(143);
    assertThat(run.out()).isEqualTo("up\ndown\n");
    assertThat(run.err()).contains("CANCELLED");
    assertThat(run.err().lines()).allMatch(line -> line.startsWith("yarnapp: "));
  }

  @Test
  void anUnknownQueueIsRefusedInOneLine() throws Exception {
    assertThat(shell().run("yarnapp exec --queue nowhere true").exits(125).err())
        .contains("nowhere")
        .hasLineCount(1);
  }

  @Test
  void aLocalRunIsFoundByItsIdButItsKeyIsSoughtOnlyOnTheCluster() throws Exception {
    String id =
        shell()
            .run("yarnapp exec --backend local --key here sh -c 'printf $YARNAPP_RUN_ID'")
            .exits(0)
            .out();

    assertThat(shell().run("yarnapp logs $1", id).exits(0).out()).isEqualTo(id);
    assertThat(shell().run("yarnapp wait here").exits(125).err()).contains("hdfs://");
    shell().run("yarnapp wait --backend local here").exits(0);
  }

  @ParameterizedTest
  @CsvSource({
    "wait --deadline 5s k,122",
    "cancel --deadline 5s k,122",
    "status k,122",
    "exec --start-timeout 5s true,125"
  })
  void aCommandGivesUpOnANameNodeThatHangsAndNamesIt(String command, int code) throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "hdfs://127.0.0.1:" + silent.getLocalPort();
      String line = command.replaceFirst(" ", " -Dyarnapp.root=" + address + "/records ");

      assertThat(shell().run("timeout -s KILL 60 yarnapp " + line).exits(code).err())
          .contains("The NameNode " + address + " has not answered");
    }
  }

  @Test
  void aWaitInAQueueIsToldOnce() throws Exception {
    TestProcess blocker =
        shell()
            .start(
                "exec yarnapp exec --backend native-am --queue single sh -c 'echo up; sleep 200'")
            .awaitOutput("up");

    ProcessResult queued =
        shell()
            .start("exec yarnapp exec --backend native-am --queue single true 2>&1")
            .awaitOutput("queue")
            .terminate();

    blocker.terminate();
    assertThat(queued.out()).contains("yarnapp: Waiting in the queue").containsOnlyOnce("Waiting");
  }

  @Test
  void sigtermWhileTheKeyIsBeingReadDoesNotSayThatNothingStarted() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      TestProcess launch =
          shell()
              .start(
                  "exec yarnapp exec -Dyarnapp.root=hdfs://127.0.0.1:$1/records --key k true",
                  "" + silent.getLocalPort());
      try (Socket reading = silent.accept()) {
        assertThat(launch.terminate().exits(122).err())
            .contains("may have a run")
            .doesNotContainIgnoringCase("nothing started");
      }
    }
  }

  @Test
  void withTheRecordsOutOfReachNobodyIsToldThatAKeysRunNeverStarted() throws Exception {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String root = "-Dyarnapp.root=hdfs://localhost:" + deaf.getLocalPort() + "/records";

      assertThat(shell().run("yarnapp exec $1 --key k true", root).exits(122).err())
          .contains("may have a run");
      assertThat(shell().run("yarnapp exec $1 true", root).exits(125).err())
          .contains("Nothing started");
      assertThat(shell().run("yarnapp wait $1 --deadline 3s k", root).exits(122).err())
          .contains("/records", "trying again");
    }
  }
}
