package io.yarnapp.cli;

import io.yarnapp.Channel;
import io.yarnapp.Run;
import io.yarnapp.core.ExitCodes;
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
      "Ctrl-C or SIGTERM leaves the run going."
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
  int execute(Run run) throws InterruptedException {
    caller.interruptOnStop();
    Optional<String> problem =
        new Relay(terminal, channel -> open(run, channel)).awaitEndOrProblem();
    problem.ifPresent(terminal::note);
    return problem.isPresent() ? ExitCodes.GAVE_UP : 0;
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
