package io.yarnapp.cli.command;

import static java.util.Objects.requireNonNull;

import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.Texts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.reader.OutputChoice;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.StoredOutcome;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a run's standard output and error.",
    footer = {
      "",
      "Examples:",
      "  yarnapp logs --attempt 1 --tail 50 report/01",
      "  yarnapp logs --follow report/01",
      "  yarnapp logs --follow --offset \"$(wc -c <out)\" report/01 >>out",
      "",
      "Exits with 121 if any output is lost. Ctrl-C or SIGTERM leaves the run going."
    })
final class LogsCommand extends SingleRunCommand {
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

  @Option(
      names = "--instance",
      paramLabel = "N",
      description = "Only this instance's output, counted from 0, byte for byte.")
  @Nullable Integer instance;

  @Option(
      names = "--attempt",
      paramLabel = "N",
      description = "Only this attempt's output, counted from 1.")
  @Nullable Integer attempt;

  @Option(
      names = {"-n", "--tail"},
      paramLabel = "LINES",
      description = "Only the last lines of each stream.")
  @Nullable Integer tail;

  LogsCommand(CommandContext context) {
    super(context);
  }

  @Override
  void checkOptions() {
    if (follow && attempt != null) {
      throw new YarnAppException(
          "--follow goes on through all attempts, so it cannot have --attempt");
    }
    if ((tail != null && tail < 0) || (attempt != null && attempt < 1)) {
      throw new YarnAppException("--tail counts from 0, and --attempt from 1");
    }
  }

  @Override
  Duration patience() {
    return follow ? PATIENCE : Duration.ZERO;
  }

  @Override
  int execute(Engine launcher, JournalReader record) throws InterruptedException {
    // A follower attaches, or it would wait for ever on a run that is lost.
    RunHandle followed = follow ? launcher.attachTo(record) : null;
    context.interruptOnStop();
    Map<Channel, InputStream> streams = new EnumMap<>(Channel.class);
    for (Channel channel : Channel.values()) {
      streams.put(channel, open(record, followed, channel));
    }
    switch (terminal.relay(channel -> requireNonNull(streams.get(channel))).awaitAllOrBreak()) {
      case READER_LEFT:
        return 0;
      case UNREAD:
        return ExitCodes.GAVE_UP;
      case LOST:
        return ExitCodes.OUTPUT_LOST;
      default:
        Optional<Outcome> lossy = outcomeOf(record, followed).filter(StoredOutcome::hasLostOutput);
        lossy.ifPresent(outcome ->
            terminal.note(
                "The stored output may not be all that the program wrote. "
                    + RunTexts.ending(record.known().id(), outcome)));
        return lossy.isPresent() ? ExitCodes.OUTPUT_LOST : 0;
    }
  }

  private InputStream open(JournalReader record, @Nullable RunHandle followed, Channel channel) {
    OutputChoice choice =
        new OutputChoice(
            channel, channel == Channel.STDOUT ? stdoutOffset : stderrOffset, attempt, tail);
    try {
      return followed == null
          ? choice.open(record, instance, null)
          : followed.follow(choice, instance);
    } catch (IOException e) {
      throw unread(record, e);
    }
  }

  private Optional<Outcome> outcomeOf(JournalReader record, @Nullable Run followed)
      throws InterruptedException {
    if (instance == null) {
      return followed == null ? record.known().outcome() : Optional.of(followed.await());
    }
    try {
      record.read();
      return record.instances().open(instance).known().outcome();
    } catch (IOException e) {
      throw unread(record, e);
    }
  }

  private static YarnAppException unread(JournalReader record, IOException error) {
    return new YarnAppException(
        "Cannot read the output of the run " + record.known().id() + ": " + Texts.cause(error),
        error);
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
