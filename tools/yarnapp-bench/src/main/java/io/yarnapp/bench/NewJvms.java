package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.yarnapp.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.applications.distributedshell.Client;
import org.apache.hadoop.yarn.client.cli.ApplicationCLI;

/** Clients that start a JVM each time: {@code bin/yarnapp}, and the peers on the same jars. */
final class NewJvms {
  private static final String STATUS = "yarnapp status";
  private static final String YARN_STATUS = "yarn application -status";

  private static final int STATUS_PAIRS = 5;

  private final Path home =
      Paths.get(
          requireNonNull(System.getProperty("yarnapp.home"), "Start the benchmark with bin/bench"));
  private final Samples commands = new Samples("Commands on a new JVM", "%.2f s");
  private final BenchCluster bench;

  NewJvms(BenchCluster bench) {
    this.bench = bench;
  }

  void run(Contender contender) throws Exception {
    execute(
        contender.isYarnapp()
            ? runIdle("--backend=" + contender.label)
            : java(Peers.class, contender.name()));
  }

  void run(Contender backend, String option) throws Exception {
    execute(runIdle("--backend=" + backend.label, option));
  }

  void command(String... args) throws Exception {
    execute(yarnapp(args));
  }

  /** Runs {@code hdfs dfs}. */
  void hdfs(String... args) throws Exception {
    execute(java(org.apache.hadoop.fs.FsShell.class, args));
  }

  /** Times each command about a run that has ended: once, or more often if it has a peer. */
  void measureCommands() throws Exception {
    Run run = bench.launch(Contender.NATIVE_AM);
    BenchCluster.await(run);
    bench.settle(Contender.NATIVE_AM);
    for (String line :
        Arrays.asList(
            "--help", "run --help", "--version", "completion", "list", "clean --dry-run")) {
      measure("yarnapp " + line, yarnapp(line.split(" ", -1)));
    }
    for (String command : Arrays.asList("wait", "logs", "cancel")) {
      measure("yarnapp " + command, yarnapp(command, run.id()));
    }
    for (int pair = 0; pair < STATUS_PAIRS; pair++) {
      measure(STATUS, yarnapp("status", run.id()));
      measure(
          YARN_STATUS,
          java(ApplicationCLI.class, "application", "-status", run.status().applicationId()));
    }
    measure(
        "yarnapp run --backend local",
        runIdle(
            "--backend=local",
            "-Dyarnapp.root=" + bench.cluster.directory().resolve("local-runs")));
    for (Contender backend : Arrays.asList(Contender.MAPREDUCE, Contender.NATIVE_AM)) {
      measure(
          "yarnapp run --detach --backend " + backend.label,
          runIdle("--detach", "--backend=" + backend.label));
      bench.settle(backend);
    }
  }

  String commandsReport() {
    return commands.table() + commands.ratio(STATUS, YARN_STATUS);
  }

  private void measure(String row, List<String> command) throws Exception {
    commands.add(row, bench.time(() -> execute(command)));
  }

  private List<String> runIdle(String... options) {
    List<String> command = yarnapp("run", "--jar", Jvm.jarOf(Idle.class));
    Collections.addAll(command, options);
    command.add(Idle.class.getName());
    return command;
  }

  private List<String> yarnapp(String... args) {
    List<String> command = new ArrayList<>(Arrays.asList(args));
    command.add(0, home.resolve("bin/yarnapp").toString());
    return command;
  }

  private List<String> java(Class<?> main, String... args) {
    String classPath =
        String.join(
            File.pathSeparator,
            bench.cluster.confDir().toString(),
            Jvm.jarOf(Peers.class),
            Jvm.jarOf(Client.class),
            home.resolve("tools/yarnapp-cli/target/lib/hadoop") + "/*");
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                Jvm.JAVA,
                "-Dlog4j.configuration=io/yarnapp/bench/log4j.properties",
                "-cp",
                classPath,
                main.getName()));
    Collections.addAll(command, args);
    return command;
  }

  private void execute(List<String> command) throws IOException, InterruptedException {
    Path log = bench.cluster.directory().resolve("client.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    // As when installed: a checkout would first look for changed sources.
    builder.environment().put("YARNAPP_BUILD", "never");
    builder.environment().remove("HADOOP_CLASSPATH");
    builder.environment().remove("YARN_CONF_DIR");
    builder.environment().put("HADOOP_CONF_DIR", bench.cluster.confDir().toString());
    Process process = builder.start();
    if (!process.waitFor(5, TimeUnit.MINUTES) || process.exitValue() != 0) {
      process.destroyForcibly();
      throw new IllegalStateException(
          command + " failed:\n" + new String(Files.readAllBytes(log), UTF_8));
    }
  }
}
