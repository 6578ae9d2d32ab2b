package io.yarnapp.core.entry;

import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The instances that a run does not repeat, because they have succeeded in earlier runs. Their
 * records stay there.
 */
public final class Inheritance {
  public static final Inheritance NONE = new Inheritance(new TreeMap<>(), OutputState.COMPLETE);

  /** The instances, by the id of the run in which they ran. */
  private final SortedMap<String, BitSet> byRun;

  final OutputState output;

  private Inheritance(SortedMap<String, BitSet> byRun, OutputState output) {
    this.byRun = byRun;
    this.output = output;
  }

  static Inheritance read(Fields fields) {
    SortedMap<String, BitSet> byRun = new TreeMap<>();
    fields.map("inherited").forEach((run, ranges) -> byRun.put(run, Ranges.parse(ranges)));
    return new Inheritance(
        byRun,
        fields.optional("inheritedOutput").map(OutputState::valueOf).orElse(OutputState.COMPLETE));
  }

  Fields toFields() {
    Fields fields = new Fields().put("inheritedOutput", byRun.isEmpty() ? null : output);
    byRun.forEach((run, instances) -> fields.put("inherited." + run, Ranges.format(instances)));
    return fields;
  }

  /**
   * For the run that has inherited this, and ended with the tally: returns what it leaves to the
   * next.
   */
  public Inheritance passedOnBy(String run, Tally tally) {
    BitSet own = tally.instancesThat(RunState.SUCCEEDED::equals);
    own.andNot(instances());
    SortedMap<String, BitSet> all = new TreeMap<>(byRun);
    if (!own.isEmpty()) {
      all.put(run, own);
    }
    return new Inheritance(all, tally.outputOfSuccesses());
  }

  /** Returns the ids of the runs that have the records. */
  public Set<String> runs() {
    return Collections.unmodifiableSet(byRun.keySet());
  }

  public Optional<String> runOf(int instance) {
    return byRun.entrySet().stream()
        .filter(run -> run.getValue().get(instance))
        .map(Map.Entry::getKey)
        .findAny();
  }

  public BitSet instances() {
    BitSet all = new BitSet();
    byRun.values().forEach(all::or);
    return all;
  }
}
