package io.yarnapp.core.entry;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Texts;
import io.yarnapp.internal.ValueStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/**
 * A supervisor takes the right to start the program once. It also fixes what the attempt takes
 * over, so that a superseded attempt's later writes count for nothing.
 */
@Value.Immutable
@ValueStyle
public abstract class ClaimEntry extends Entry {
  static final String TYPE = "claimed";

  /** Returns the nonce by which a supervisor knows its own claim after an ambiguous error. */
  public abstract String supervisor();

  public abstract String container();

  public abstract String host();

  /** Returns the backend's own name for the work in the container, if it has one. */
  public abstract Optional<String> task();

  /** Returns the offsets at which this attempt's streams follow those of the earlier ones. */
  public abstract Map<Channel, Long> outputStarts();

  /**
   * Returns the streams of the attempt before that could not be read any more. This attempt's start
   * where they did.
   */
  public abstract Set<Channel> lostOutputs();

  /** Returns the checkpoint that this attempt starts with. */
  public abstract Optional<String> checkpoint();

  /** For an instance, whose journal has no submissions: returns the supervisor's application. */
  public abstract Optional<String> application();

  /** For the attempt of a whole group: returns each instance's address. */
  public abstract List<String> peers();

  static ClaimEntry read(Fields fields) {
    ImmutableClaimEntry.Builder claim = ImmutableClaimEntry.builder();
    // A master's claim has no output, and so no offsets. Every other has both.
    if (Arrays.stream(Channel.values())
        .anyMatch(channel -> fields.optional(startField(channel)).isPresent())) {
      for (Channel channel : Channel.values()) {
        claim.putOutputStarts(channel, fields.number(startField(channel)));
      }
    }
    fields.list("lostOutput").forEach(name -> claim.addLostOutputs(Channel.valueOf(name)));
    return claim
        .supervisor(fields.text("supervisor"))
        .container(fields.text("container"))
        .host(fields.text("host"))
        .task(fields.optional("task"))
        .application(fields.optional("application"))
        .peers(fields.list("peer"))
        .checkpoint(fields.optional("checkpoint"))
        .build();
  }

  @Override
  final String type() {
    return TYPE;
  }

  @Override
  final Fields toFields() {
    Fields fields = new Fields();
    outputStarts().forEach((channel, start) -> fields.put(startField(channel), start));
    return fields
        .putList("lostOutput", lostOutputs().stream().map(Channel::name).collect(toList()))
        .put("supervisor", supervisor())
        .put("container", container())
        .put("host", host())
        .put("task", task().orElse(null))
        .put("application", application().orElse(null))
        .putList("peer", peers())
        .put("checkpoint", checkpoint().orElse(null));
  }

  private static String startField(Channel channel) {
    return Texts.nameOf(channel) + "Start";
  }
}
