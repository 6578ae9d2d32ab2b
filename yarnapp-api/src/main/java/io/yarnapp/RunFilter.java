package io.yarnapp;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the runs for {@link Launcher#list}. Immutable: each method returns a narrower copy. */
public final class RunFilter {
  private final int limit;
  private final Instant since;
  private final Instant until;
  private final Set<RunState> states;
  private final Predicate<RunStatus> condition;

  private RunFilter(
      int limit,
      Instant since,
      Instant until,
      Set<RunState> states,
      Predicate<RunStatus> condition) {
    this.until = until;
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
    return new RunFilter(
        limit, Instant.EPOCH, Instant.MAX, EnumSet.allOf(RunState.class), run -> true);
  }

  /** Keeps runs in any of these states. */
  public RunFilter inState(RunState... states) {
    Set<RunState> kept = new HashSet<>(this.states);
    kept.retainAll(Arrays.asList(states));
    return new RunFilter(limit, since, until, kept, condition);
  }

  /** Keeps runs with exactly this name. */
  public RunFilter named(String name) {
    return where(run -> run.name().equals(name));
  }

  /** Keeps runs with exactly this key: its history. */
  public RunFilter key(String key) {
    return where(run -> run.key().equals(Optional.of(key)));
  }

  /** Keeps runs that have this tag. As in YARN, case does not count. */
  public RunFilter tagged(String tag) {
    return where(run -> run.tags().stream().anyMatch(tag::equalsIgnoreCase));
  }

  /** Keeps runs whose spec names this pool. */
  public RunFilter inPool(String name) {
    return where(run -> run.pool().equals(Optional.of(name)));
  }

  /** Keeps runs whose key starts with this text. */
  public RunFilter keyPrefix(String prefix) {
    return where(run -> run.key().filter(key -> key.startsWith(prefix)).isPresent());
  }

  /** Keeps runs launched at or after this time. Older records are not even read. */
  public RunFilter since(Instant time) {
    return new RunFilter(limit, time, until, states, condition);
  }

  /** Returns the earliest launch time that the filter keeps. */
  public Instant since() {
    return since;
  }

  /** Keeps runs launched before this time. Newer records are not even read. */
  public RunFilter until(Instant time) {
    return new RunFilter(limit, since, time, states, condition);
  }

  /** Returns the launch time from which the filter keeps no more. */
  public Instant until() {
    return until;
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
    return !run.launchedAt().isBefore(since)
        && run.launchedAt().isBefore(until)
        && states.contains(run.state())
        && condition.test(run);
  }

  private RunFilter where(Predicate<RunStatus> further) {
    return new RunFilter(limit, since, until, states, condition.and(further));
  }
}
