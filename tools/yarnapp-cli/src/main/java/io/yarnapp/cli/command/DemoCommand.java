package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.internal.Backends;
import io.yarnapp.testkit.TestCluster;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Run Hello World on a cluster started for the purpose.",
    footer = {"", "Example:", "  yarnapp demo"})
final class DemoCommand extends Subcommand {
  private static final String PROGRAM = "io.yarnapp.examples.HelloWorldApplication";

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "mapreduce (the default) or native-am.")
  String backend = Backends.DEFAULT;

  DemoCommand(CommandContext context) {
    super(context);
  }

  @Override
  int execute() throws InterruptedException {
    if (!Arrays.asList(Backends.DEFAULT, Backends.NATIVE_AM).contains(backend)) {
      throw new YarnAppException("The demo runs on mapreduce or native-am: \"" + backend + "\"");
    }
    context.interruptOnStop();
    terminal.note("Starting HDFS and YARN on this machine");
    try (TestCluster cluster = TestCluster.builder().start();
        Launcher launcher = Launcher.open(backend, cluster.settings())) {
      terminal.note("Running " + PROGRAM + " on the " + backend + " backend");
      Run run = launcher.launch(AppSpec.builder(PROGRAM).args("YARN").build());
      Outcome outcome = run.await();
      boolean passedOn = terminal.relay(channel -> run.output(channel, 0)).awaitAll();
      terminal.report("\n" + RunTexts.details(run.status()));
      terminal.note(
          "Stopping the cluster. \"yarnapp cluster\" keeps one running for programs of your own");
      return ExitCodes.withOutput(outcome, passedOn);
    }
  }
}
