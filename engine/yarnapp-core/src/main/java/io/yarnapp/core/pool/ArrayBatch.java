package io.yarnapp.core.pool;

import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;

/**
 * Instances that start apart: in the order of their numbers, and no more at once than the spec
 * allows.
 */
final class ArrayBatch extends Batch {
  ArrayBatch(MasterParts parts, Journal journal) {
    super(parts, journal);
  }

  @Override
  void handOut(Deque<Crew.Worker> idle) throws IOException {
    if (!idle.isEmpty() && !journal.known().submissionClaimed()) {
      claim(idle.getLast().container, "", Collections.emptyList());
    }
    if (idle.isEmpty()
        || !journal.known().submissionClaimed()
        || !JournalRules.awaits(journal.known(), parts.application)) {
      return;
    }
    BitSet waiting = ledger().tally().instancesThat(state -> !state.isFinal());
    out.forEach(waiting::clear);
    int room = Math.min(idle.size(), journal.known().spec().parallelism() - assigned().size());
    for (int number : waiting.stream().limit(Math.max(0, room)).toArray()) {
      assign(number, idle.removeLast());
    }
  }

  @Override
  int workersWanted() {
    int left =
        tally()
            .map(all -> all.instancesThat(state -> !state.isFinal()).cardinality())
            .orElse(Integer.MAX_VALUE);
    return Math.min(journal.known().workers(), left);
  }
}
