package io.yarnapp.core.entry;

import io.yarnapp.Channel;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Texts;
import io.yarnapp.internal.ValueStyle;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.immutables.value.Value;

/** How an attempt or a run ended. */
@Value.Immutable
@ValueStyle
public abstract class Ending implements WithEnding {
  /** How much of standard error an ending keeps. */
  public static final int TAIL_BYTES = 4096;

  public abstract RunState state();

  public abstract String message();

  /** Returns whether the program is known not to be running. */
  public abstract boolean stopped();

  public abstract OptionalInt exitCode();

  public abstract OutputState output();

  /** Returns how long the attempt's stored streams have to be, as far as that is known. */
  public abstract Map<Channel, Long> outputBytes();

  public abstract Optional<String> stderrTail();

  public abstract Map<String, String> results();

  public abstract Optional<ProgramFailure> failure();

  public abstract Optional<Usage> usage();

  /**
   * Returns the length of the attempt's collected files as they are stored, 0 if none matched;
   * nothing if it has stored none.
   */
  public abstract OptionalLong collectedBytes();

  /**
   * For an instance: returns when its program was seen to be over, which may be long before this is
   * stored.
   */
  public abstract OptionalLong exitedAt();

  /** For a run that has instances: returns how they stood. */
  public abstract Optional<Tally> tally();

  /**
   * Returns whether the cluster turned the run down, which leaves its key free for the next launch.
   */
  @Value.Default
  public boolean refused() {
    return false;
  }

  /** Returns an ending after which the program is known not to be running. */
  public static Ending of(RunState state, String message) {
    return ImmutableEnding.builder()
        .state(state)
        .message(message)
        .stopped(true)
        .output(OutputState.COMPLETE)
        .build();
  }

  /** Returns a copy with one more sentence in its message. */
  public final Ending noting(String sentence) {
    return withMessage(message() + ". " + sentence);
  }

  /** Returns a copy that also says how long one stored stream is. */
  public final Ending withOutputBytes(Channel channel, long length) {
    return ImmutableEnding.builder().from(this).putOutputBytes(channel, length).build();
  }

  static Ending read(Fields fields) {
    RunState state = RunState.valueOf(fields.text("state"));
    String message = fields.text("message");
    ImmutableEnding.Builder ending = ImmutableEnding.builder();
    fields.optional("exitCode").ifPresent(code -> ending.exitCode(Integer.parseInt(code)));
    for (Channel channel : Channel.values()) {
      fields
          .optional(bytesField(channel))
          .ifPresent(length -> ending.putOutputBytes(channel, Long.valueOf(length)));
    }
    fields
        .optional("collectedBytes")
        .ifPresent(bytes -> ending.collectedBytes(Long.parseLong(bytes)));
    fields.optional("exitedAt").map(Long::valueOf).ifPresent(ending::exitedAt);
    return ending
        .usage(Usage.read(fields))
        .tally(Tally.read(fields))
        .state(state)
        .message(message)
        .stopped(fields.flag("stopped"))
        .output(
            fields
                .optional("output")
                .map(OutputState::valueOf)
                .orElseGet(() -> OutputState.ofFormat1(message, state)))
        .stderrTail(fields.optional("stderrTail"))
        .results(fields.map("result"))
        .failure(ProgramFailure.read(fields))
        .refused(fields.flag("refused"))
        .build();
  }

  final Fields toFields() {
    Fields fields =
        new Fields()
            .put("state", state())
            .put("message", message())
            .put("stopped", stopped())
            .put("output", output());
    exitCode().ifPresent(code -> fields.put("exitCode", code));
    outputBytes().forEach((channel, length) -> fields.put(bytesField(channel), length));
    usage().ifPresent(used -> fields.putAll(used.toFields()));
    collectedBytes().ifPresent(bytes -> fields.put("collectedBytes", bytes));
    exitedAt().ifPresent(time -> fields.put("exitedAt", time));
    tally().ifPresent(instances -> fields.putAll(instances.toFields()));
    failure().ifPresent(thrown -> fields.putAll(thrown.toFields()));
    return fields
        .putMap("result", results())
        .put("stderrTail", stderrTail().orElse(null))
        .put("refused", refused() ? true : null);
  }

  private static String bytesField(Channel channel) {
    return Texts.nameOf(channel) + "Bytes";
  }
}
