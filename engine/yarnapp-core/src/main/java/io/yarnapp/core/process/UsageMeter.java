package io.yarnapp.core.process;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Usage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Measures a program's memory and processor time by looking at its session and descendants in
 * {@code /proc}, ever less often.
 */
final class UsageMeter {
  private static final long MAX_SAMPLE_MILLIS = 500;

  /** The search for new processes reads an entry of every process on the node. */
  private static final long MIN_SEARCH_MILLIS = 200;

  private static final long MAX_SEARCH_MILLIS = 3000;

  private final long began = Ticker.SYSTEM.elapsed();

  /**
   * The time of this JVM's ended children before the program began; negative if others' would be
   * counted too.
   */
  private final long childrenBefore;

  private final Set<String> members = new LinkedHashSet<>();
  private String leader = "";
  private long nextSample;
  private long nextSearch = MIN_SEARCH_MILLIS;
  private long peakBytes;
  private long cpuMillis;

  UsageMeter(boolean aloneInJvm) {
    childrenBefore = aloneInJvm ? ofEndedChildren() : -1;
  }

  synchronized void follow(String firstProcess) {
    leader = firstProcess;
    members.add(firstProcess);
  }

  synchronized void sampleIfDue() {
    long age = Ticker.SYSTEM.elapsed() - began;
    if (age >= nextSearch) {
      search();
      nextSearch = age + Math.max(MIN_SEARCH_MILLIS, Math.min(MAX_SEARCH_MILLIS, age / 5));
    }
    if (age >= nextSample) {
      sampleNow();
      nextSample = age + Math.min(MAX_SAMPLE_MILLIS, age / 5);
    }
  }

  synchronized void sampleNow() {
    long resident = 0;
    long cpu = 0;
    for (String id : new ArrayList<>(members)) {
      ProcEntry process = ProcEntry.of(id);
      if (process == null) {
        members.remove(id);
      } else {
        ProcEntry.Memory memory = process.memory();
        resident += memory.resident;
        peakBytes = Math.max(peakBytes, memory.peak);
        cpu += process.ownCpuMillis + process.childrenCpuMillis;
      }
    }
    peakBytes = Math.max(peakBytes, resident);
    cpuMillis =
        Math.max(
            cpuMillis, Math.max(cpu, childrenBefore < 0 ? 0 : ofEndedChildren() - childrenBefore));
  }

  synchronized Optional<Usage> usage() {
    return peakBytes == 0 && childrenBefore < 0
        ? Optional.empty()
        : Optional.of(new Usage(peakBytes, cpuMillis));
  }

  private void search() {
    List<ProcEntry> all = ProcEntry.all();
    for (boolean grew = true; grew; ) {
      grew = false;
      for (ProcEntry process : all) {
        grew |=
            (process.session.equals(leader) || members.contains(process.parent))
                && members.add(process.id);
      }
    }
  }

  private static long ofEndedChildren() {
    ProcEntry self = ProcEntry.of("self");
    return self == null ? -1 : self.childrenCpuMillis;
  }
}
