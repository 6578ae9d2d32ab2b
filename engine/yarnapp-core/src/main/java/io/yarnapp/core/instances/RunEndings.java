package io.yarnapp.core.instances;

import io.yarnapp.RunState;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.Ranges;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.record.RunRecord;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;

/** Works out how a run, or one attempt of a group, has ended from how its instances have. */
final class RunEndings {
  private static final int MAX_LIST = 200;

  private RunEndings() {}

  /**
   * Returns the instance to blame. A loss is found late, and by then the lost instance's peers may
   * have failed for want of it.
   */
  static OptionalInt causeIn(RunRecord run, Tally tally) {
    OptionalInt lost = tally.instancesThat(RunState.LOST::equals).stream().findFirst();
    return lost.isPresent() && (!run.isArray() || !tally.firstFailure().isPresent())
        ? lost
        : tally.firstFailure();
  }

  /** Takes the ending of the instance that {@link #causeIn} names. */
  static Ending of(RunRecord run, Tally counted, Optional<Ending> cause) {
    Tally tally = counted.closed();
    Ending ending = verdict(run, tally, cause);
    if (cause.isPresent()) {
      int number = causeIn(run, tally).getAsInt();
      ending =
          ending
              .noting(
                  (run.isArray()
                          ? "The first to fail was instance "
                          : "The first cause was instance ")
                      + number
                      + ": "
                      + cause.get().message())
              .withExitCode(cause.get().exitCode())
              .withFailure(cause.get().failure())
              .withStderrTail(cause.get().stderrTail());
    }
    if (tally.output() != OutputState.COMPLETE && ending.state() == RunState.SUCCEEDED) {
      ending = ending.noting("The output of some is incomplete");
    }
    return ending.withStopped(tally.stopped()).withOutput(tally.output()).withTally(tally);
  }

  private static Ending verdict(RunRecord run, Tally tally, Optional<Ending> cause) {
    int instances = run.spec().instances();
    int succeeded = tally.instancesThat(RunState.SUCCEEDED::equals).cardinality();
    if (succeeded == instances) {
      int inherited = run.inheritance().instances().cardinality();
      return Ending.of(
              RunState.SUCCEEDED,
              (instances == 1 ? "Its one instance" : "All " + instances + " instances")
                  + " succeeded"
                  + (inherited == 0 ? "" : ", " + inherited + " of them in earlier runs"))
          .withExitCode(0);
    }
    String summary = succeeded + " of " + instances + " instances succeeded" + failures(tally);
    Ending reason =
        run.reasonToStop().orElse(Ending.of(RunState.CANCELLED, "Cancelled on request"));
    boolean cutShort = !tally.instancesThat(RunState.CANCELLED::equals).isEmpty();
    boolean anyLost = !tally.instancesThat(RunState.LOST::equals).isEmpty();
    if (run.cancelRequested() && (cutShort || !run.isArray())) {
      return Ending.of(
              anyLost && reason.state() != RunState.CANCELLED ? RunState.LOST : reason.state(),
              reason.message())
          .noting(summary);
    } else if (cause.isPresent()) {
      return Ending.of(anyLost ? RunState.LOST : cause.get().state(), summary);
    }
    return run.isArray()
        ? Ending.of(RunState.CANCELLED, summary)
        : Ending.of(
                RunState.LOST,
                "The group was stopped because it had lost a container or its master")
            .noting(summary);
  }

  private static String failures(Tally tally) {
    StringBuilder text = new StringBuilder();
    for (RunState state :
        Arrays.asList(RunState.LOST, RunState.FAILED, RunState.TIMED_OUT, RunState.CANCELLED)) {
      BitSet numbers = tally.instancesThat(state::equals);
      String list = Ranges.format(numbers);
      if (!list.isEmpty()) {
        text.append("; ")
            .append(state)
            .append(": ")
            .append(
                list.length() <= MAX_LIST
                    ? list
                    : list.substring(0, list.lastIndexOf(',', MAX_LIST))
                        + ",... ("
                        + numbers.cardinality()
                        + " in all)");
      }
    }
    return text.toString();
  }
}
