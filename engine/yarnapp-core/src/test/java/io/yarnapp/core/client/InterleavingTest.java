package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Starts never exceed the spec, every run ends, a key can always be run again, and all that {@link
 * Truth} checks is true: final states, "stopped" and "nothing started".
 */
@Execution(ExecutionMode.CONCURRENT)
class InterleavingTest {
  @ParameterizedTest
  @EnumSource(World.Fault.class)
  void promisesHoldWithOneFaultAtEachFileOperation(World.Fault fault) {
    for (long seed = 1; seed <= 3; seed++) {
      int operations = new World(seed, operation -> null, World.Way.OWN_APPLICATION).play();
      assertThat(operations).isGreaterThan(20);
      for (int i = 0; i < operations; i++) {
        int struck = i;
        check(
            seed + ", operation " + i,
            new World(
                seed, operation -> operation == struck ? fault : null, World.Way.OWN_APPLICATION));
      }
    }
  }

  @Test
  void promisesHoldWithManyFaults() {
    for (long seed = 0; seed < Long.getLong("histories", 600); seed++) {
      check(Long.toString(seed), new World(seed, scattered(seed), World.Way.OWN_APPLICATION));
    }
  }

  @Test
  void promisesHoldInPoolsWithManyFaults() {
    for (long seed = 0; seed < Long.getLong("histories", 60); seed++) {
      check(Long.toString(seed), new World(seed, scattered(seed), World.Way.POOL));
    }
  }

  @Test
  void poolsThatEndWhileRunsAreOfferedLoseNoneAndLeaveNothing() {
    for (long seed = 0; seed < Long.getLong("histories", 50); seed++) {
      check(Long.toString(seed), new World(seed, operation -> null, World.Way.SOUND_POOL));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ARRAY_IN_POOL", "GROUP"})
  void promisesHoldForEachInstanceWithManyFaults(World.Way way) {
    for (long seed = 0; seed < Long.getLong("histories", 20); seed++) {
      check(Long.toString(seed), new World(seed, scattered(seed), way));
    }
  }

  @Test
  void withoutTheClaimAProgramStartsTwice() {
    assertThatThrownBy(() ->
            LongStream.range(0, 600)
                .forEach(seed -> new World(seed, scattered(seed), World.Way.UNCLAIMED).play()))
        .rootCause()
        .hasMessageContaining("starts of a run");
  }

  private static IntFunction<World.Fault> scattered(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    return operation ->
        random.nextInt(25) == 0 ? List.of(World.Fault.values()).get(random.nextInt(4)) : null;
  }

  private static void check(String history, World world) {
    try {
      world.play();
    } catch (CompletionException e) {
      throw new AssertionError("Seed " + history + ": " + e.getCause(), e.getCause());
    }
  }
}
