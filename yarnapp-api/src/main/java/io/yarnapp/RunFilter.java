package io.yarnapp;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the runs for {@link Launcher#list}. Immutable: each method returns a narrower copy. */
public final class RunFilter {
  private final int limit;
  private final Instant since;
  private final Set<RunState> states;
  private final Predicate<RunStatus> condition;

  private RunFilter(
      int limit, Instant since, Set<RunState> states, Predicate<RunStatus> condition) {
    this.states = states;
    this.limit = limit;
    this.since = since;
    this.condition = condition;
  }

  /** Chooses the newest runs, at most this many. */
  public static RunFilter newest(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1: " + limit);
    }
    return new RunFilter(limit, Instant.EPOCH, EnumSet.allOf(RunState.class), run -> true);
  }

  /** Keeps runs in any of these states. */
  public RunFilter inState(RunState... states) {
    Set<RunState> kept = new HashSet<>(this.states);
    kept.retainAll(Arrays.asList(states));
    return new RunFilter(limit, since, kept, condition);
  }

  /** Keeps runs with exactly this name. */
  public RunFilter named(String name) {
    return where(run -> run.name().equals(name));
  }

  /** Keeps runs whose key starts with this text. */
  public RunFilter keyPrefix(String prefix) {
    return where(run -> run.key().filter(key -> key.startsWith(prefix)).isPresent());
  }

  /** Keeps runs launched at or after this time. Older records are not even read. */
  public RunFilter since(Instant time) {
    return new RunFilter(limit, time, states, condition);
  }

  /** Returns the earliest launch time that the filter keeps. */
  public Instant since() {
    return since;
  }

  /** Returns the states that the filter keeps. */
  public Set<RunState> states() {
    return Collections.unmodifiableSet(states);
  }

  /** Returns the most runs to list. */
  public int limit() {
    return limit;
  }

  /** Returns whether the filter keeps this run. */
  public boolean matches(RunStatus run) {
    return !run.launchedAt().isBefore(since) && states.contains(run.state()) && condition.test(run);
  }

  private RunFilter where(Predicate<RunStatus> further) {
    return new RunFilter(limit, since, states, condition.and(further));
  }
}
