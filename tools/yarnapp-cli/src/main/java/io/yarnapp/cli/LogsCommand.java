package io.yarnapp.cli;

import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.core.ExitCodes;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.OutputState;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a run's standard output and error.",
    footer = {
      "",
      "Examples:",
      "  yarnapp logs --follow report/01",
      "  yarnapp logs --follow --offset \"$(wc -c <out)\" report/01 >>out",
      "",
      "Exits with 121 if any output is lost. Ctrl-C or SIGTERM leaves the run going."
    })
final class LogsCommand extends ExistingRunCommand {
  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the run has ended.")
  boolean follow;

  @Option(
      names = "--offset",
      paramLabel = "BYTES",
      converter = Offset.class,
      description = "Skip this much of standard output.")
  long stdoutOffset;

  @Option(
      names = "--stderr-offset",
      paramLabel = "BYTES",
      converter = Offset.class,
      description = "Skip this much of standard error.")
  long stderrOffset;

  LogsCommand(Caller caller) {
    super(caller);
  }

  @Override
  Duration patience() {
    return follow ? PATIENCE : Duration.ZERO;
  }

  @Override
  int execute(RunHandle run) throws InterruptedException {
    caller.interruptOnStop();
    switch (terminal.relay(channel -> open(run, channel)).awaitAllOrBreak()) {
      case READER_LEFT:
        return 0;
      case UNREAD:
        return ExitCodes.GAVE_UP;
      case LOST:
        return ExitCodes.OUTPUT_LOST;
      default:
        Optional<Outcome> lossy = run.knownOutcome().filter(OutputState::isLostIn);
        lossy.ifPresent(
            outcome ->
                terminal.note(
                    "The stored output may not be all that the program wrote. "
                        + Reports.ending(run.id(), outcome)));
        return lossy.isPresent() ? ExitCodes.OUTPUT_LOST : 0;
    }
  }

  private InputStream open(Run run, Channel channel) {
    long offset = channel == Channel.STDOUT ? stdoutOffset : stderrOffset;
    return follow ? run.follow(channel, offset) : run.output(channel, offset);
  }

  /** Reads a count of bytes, with the spaces that some versions of {@code wc} put before it. */
  static final class Offset implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      if (!text.matches(" *\\d{1,18}")) {
        throw new CommandLine.TypeConversionException(
            "An offset is a number of bytes: \"" + text + "\"");
      }
      return Long.valueOf(text.trim());
    }
  }
}
