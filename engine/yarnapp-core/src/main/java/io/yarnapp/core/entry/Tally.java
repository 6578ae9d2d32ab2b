package io.yarnapp.core.entry;

import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import io.yarnapp.internal.ValueStyle;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.immutables.value.Value;

/** Where each of a run's instances stands, and what those that have ended add up to. */
@Value.Immutable
@ValueStyle
public abstract class Tally implements WithTally {
  /** The states by their initials, which all differ. */
  private static final RunState[] STATES = new RunState['Z' + 1];

  static {
    Arrays.stream(RunState.values()).forEach(state -> STATES[letterOf(state)] = state);
  }

  /** Returns the initial of each instance's state. */
  public abstract String letters();

  /** Returns how many times the program was started, for those that have ended. */
  public abstract int starts();

  /** Returns whether all of those starts are known to have stopped. */
  public abstract boolean stopped();

  /** Returns the instances whose last attempt may be alive, though they have ended. */
  public abstract Set<Integer> unstopped();

  public abstract OutputState output();

  /** Returns how much output is stored of the instances that a rerun would keep. */
  public abstract OutputState outputOfSuccesses();

  /** Returns which instance was the first to fail, time out or be lost. */
  public abstract OptionalInt firstFailure();

  public abstract long firstFailureAt();

  /** Returns why the master starts none, or the empty string. */
  public abstract String waitingFor();

  /** Returns the tally of a run in which nothing has started yet. */
  public static Tally initial(int instances, Inheritance inherited) {
    char[] letters = new char[instances];
    Arrays.fill(letters, letterOf(RunState.PENDING));
    inherited.instances().stream()
        .forEach(number -> letters[number] = letterOf(RunState.SUCCEEDED));
    return ImmutableTally.builder()
        .letters(new String(letters))
        .starts(0)
        .stopped(true)
        .output(inherited.output)
        .outputOfSuccesses(inherited.output)
        .firstFailureAt(Long.MAX_VALUE)
        .waitingFor("")
        .build();
  }

  public final RunState state(int instance) {
    return STATES[letters().charAt(instance)];
  }

  public final BitSet instancesThat(Predicate<RunState> are) {
    BitSet numbers = new BitSet();

    for (int number = 0; number < letters().length(); number++) {
      numbers.set(number, are.test(state(number)));
    }
    return numbers;
  }

  public final Map<RunState, Integer> counts() {
    Map<RunState, Integer> counts = new EnumMap<>(RunState.class);
    for (RunState state : RunState.values()) {
      counts.put(state, instancesThat(state::equals).cardinality());
    }
    return Collections.unmodifiableMap(counts);
  }

  /** Returns the share of the instances that have run to an end of their own. */
  public final double shareEnded() {
    return (double)
            instancesThat(state -> state.isFinal() && state != RunState.CANCELLED).cardinality()
        / letters().length();
  }

  public final Tally withState(int instance, RunState state) {
    char[] letters = letters().toCharArray();
    letters[instance] = letterOf(state);
    return withLetters(new String(letters));
  }

  /** Returns the tally of a run that has ended: what had not started by then never will. */
  public final Tally closed() {
    return withLetters(letters().replace(letterOf(RunState.PENDING), letterOf(RunState.CANCELLED)));
  }

  private static char letterOf(RunState state) {
    return state.name().charAt(0);
  }

  public final Store.Content toFile(int format) {
    return new ChecksummedFile(format, toFields())::writeTo;
  }

  public static Optional<Tally> read(ReadableStore store, String path) throws IOException {
    return ChecksummedFile.read(store, path, Collections.emptySet())
        .flatMap(file -> read(file.fields));
  }

  static Optional<Tally> read(Fields fields) {
    return fields
        .optional("tally.states")
        .map(letters -> {
          ImmutableTally.Builder tally = ImmutableTally.builder();
          Ranges.parse(fields.text("tally.unstopped")).stream().forEach(tally::addUnstopped);
          fields
              .optional("tally.firstFailure")
              .map(Integer::valueOf)
              .ifPresent(tally::firstFailure);
          return tally
              .letters(letters)
              .starts(fields.integer("tally.starts"))
              .stopped(fields.flag("tally.stopped"))
              .output(OutputState.valueOf(fields.text("tally.output")))
              .outputOfSuccesses(OutputState.valueOf(fields.text("tally.outputOfSuccesses")))
              .firstFailureAt(fields.number("tally.firstFailureAt"))
              .waitingFor(fields.text("tally.waitingFor"))
              .build();
        });
  }

  final Fields toFields() {
    BitSet unstopped = new BitSet();
    unstopped().forEach(unstopped::set);
    return new Fields()
        .put("tally.states", letters())
        .put("tally.starts", starts())
        .put("tally.stopped", stopped())
        .put("tally.unstopped", Ranges.format(unstopped))
        .put("tally.output", output())
        .put("tally.outputOfSuccesses", outputOfSuccesses())
        .put("tally.firstFailure", firstFailure().isPresent() ? firstFailure().getAsInt() : null)
        .put("tally.firstFailureAt", firstFailureAt())
        .put("tally.waitingFor", waitingFor());
  }
}
