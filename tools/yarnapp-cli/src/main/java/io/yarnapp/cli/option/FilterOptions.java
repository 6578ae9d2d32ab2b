package io.yarnapp.cli.option;

import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose runs. */
public final class FilterOptions {
  @Option(
      names = "--state",
      order = 10,
      paramLabel = "STATE",
      split = ",",
      description = "Only pending, running, succeeded, failed, timed_out, cancelled or lost runs.")
  List<RunState> states = new ArrayList<>();

  @Option(
      names = "--name",
      order = 11,
      paramLabel = "NAME",
      description = "Only runs with this name.")
  @Nullable String name;

  @Option(
      names = "--key",
      order = 12,
      paramLabel = "TEXT",
      description = "Only runs with this key: its history.")
  @Nullable String key;

  @Option(
      names = "--key-prefix",
      order = 13,
      paramLabel = "TEXT",
      description = "Only runs whose key starts like this.")
  @Nullable String keyPrefix;

  @Option(names = "--tag", order = 14, paramLabel = "TAG", description = "Only runs with this tag.")
  List<String> tags = new ArrayList<>();

  @Option(
      names = "--pool",
      order = 14,
      paramLabel = "NAME",
      description = "Only runs that name this pool.")
  @Nullable String pool;

  @Option(
      names = "--since",
      order = 15,
      paramLabel = "WHEN",
      description = "Only runs launched since then: 12h, 2027-01-03 or 2027-01-03T22:00.")
  @Nullable String since;

  @Option(
      names = "--until",
      order = 16,
      paramLabel = "WHEN",
      description = "Only runs launched before then. A date includes its whole day.")
  @Nullable String until;

  public boolean isEmpty() {
    return states.isEmpty()
        && tags.isEmpty()
        && Stream.of(name, key, keyPrefix, pool, since, until).allMatch(Objects::isNull);
  }

  public boolean hasEarliestTime() {
    return since != null;
  }

  /**
   * Returns whether an empty value, as from an unset variable, would choose every run that has a
   * key.
   */
  public boolean hasEmptyPrefix() {
    return "".equals(keyPrefix);
  }

  public RunFilter toFilter(int most) {
    RunFilter filter = RunFilter.newest(most);
    filter = states.isEmpty() ? filter : filter.inState(states.toArray(new RunState[0]));
    filter = name == null ? filter : filter.named(name);
    filter = key == null ? filter : filter.key(key);
    filter = keyPrefix == null ? filter : filter.keyPrefix(keyPrefix);
    filter = pool == null ? filter : filter.inPool(pool);
    for (String tag : tags) {
      filter = filter.tagged(tag);
    }
    Clock clock = Clock.system(ZoneId.systemDefault());
    filter = since == null ? filter : filter.since(Moments.parse(since, false, clock));
    return until == null ? filter : filter.until(Moments.parse(until, true, clock));
  }
}
