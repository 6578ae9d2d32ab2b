package io.yarnapp.cli.command;

import io.yarnapp.Launcher;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.core.client.Engine;
import io.yarnapp.internal.Backends;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.web.WebServer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Keep a small cluster running on this machine.",
    footer = {
      "",
      "Example:",
      "  yarnapp cluster",
      "",
      "Paste the line that it prints into another shell. Ctrl-C stops the cluster."
    })
final class ClusterCommand extends Subcommand {
  @Option(
      names = "--directory",
      paramLabel = "FOLDER",
      description = "Where to keep its files (a temporary folder).")
  @Nullable Path directory;

  @Option(names = "--separate-jvms", description = "Give each daemon a JVM of its own.")
  boolean separateJvms;

  @Option(names = "--default-timings", description = "Keep Hadoop's own heartbeats and waits.")
  boolean defaultTimings;

  @Option(names = "-D", paramLabel = "K=V", description = "Set a Hadoop setting of the cluster.")
  Map<String, String> settings = new LinkedHashMap<>();

  ClusterCommand(CommandContext context) {
    super(context);
  }

  @Override
  int execute() throws InterruptedException {
    CountDownLatch stop = new CountDownLatch(1);
    context.onStop(stop::countDown);
    ClusterBuilder builder =
        TestCluster.builder().separateJvms(separateJvms).defaultTimings(defaultTimings);
    settings.forEach(builder::setting);
    if (directory != null) {
      builder.directory(directory.toAbsolutePath());
    }
    terminal.note("Starting HDFS and YARN on this machine");
    try (TestCluster cluster = builder.start();
        Launcher launcher = Launcher.open(Backends.DEFAULT, cluster.settings());
        WebServer page = WebCommand.serve((Engine) launcher, 0)) {
      terminal.note("Its runs are shown at " + page.address());
      terminal.report(
          "export HADOOP_CONF_DIR='" + cluster.confDir().toString().replace("'", "'\\''") + "'");
      terminal.note(
          "Ready. With that variable set, try \"yarnapp exec hostname\". Ctrl-C stops the cluster");
      stop.await();
      terminal.note("Stopping the cluster");
    }
    return 0;
  }
}
