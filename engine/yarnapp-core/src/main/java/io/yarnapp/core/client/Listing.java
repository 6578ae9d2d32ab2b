package io.yarnapp.core.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the runs for {@link Launcher#list}. It changes no record, and so can start nothing. */
final class Listing {
  private final Store store;
  private final Platform platform;

  Listing(Store store, Platform platform) {
    this.store = store;
    this.platform = platform;
  }

  List<RunStatus> of(RunFilter filter) throws IOException {
    List<RunStatus> runs = new ArrayList<>();
    Map<Integer, Journal> unfinished = new HashMap<>();
    RunIds.visit(
        store,
        filter.since().isBefore(Instant.EPOCH) ? 0 : filter.since().toEpochMilli(),
        id -> {
          try {
            Journal journal = Journal.open(store, id, Ticker.SYSTEM).orElse(null);
            RunStatus status = journal == null ? null : StatusView.read(journal, null);
            if (journal != null && status != null && filter.matches(status)) {
              if (!status.state().isFinal()) {
                unfinished.put(runs.size(), journal);
              }
              runs.add(status);
            }
          } catch (UnreadableRecord e) {
            Log.warn("Leaving a run out of the list", e);
          }
          return runs.size() < filter.limit();
        });
    if (!unfinished.isEmpty()) {
      explain(unfinished, runs);
    }
    return runs.stream().filter(filter::matches).collect(toList());
  }

  /** Adds what the platform says, since a record alone cannot tell a lost run from a live one. */
  private void explain(Map<Integer, Journal> unfinished, List<RunStatus> runs) throws IOException {
    Map<String, Report> reports = new ConcurrentHashMap<>();
    Report otherwise =
        Report.ask(
            () -> {
              reports.putAll(platform.live());
              for (Journal journal : unfinished.values()) {
                String application = journal.known().submission().application;
                if (!reports.containsKey(application)) {
                  reports.put(application, platform.report(application));
                }
              }
              return new Report(Report.Phase.LIVE, "");
            });
    for (Map.Entry<Integer, Journal> run : unfinished.entrySet()) {
      Journal journal = run.getValue();
      runs.set(
          run.getKey(),
          StatusView.read(
              journal, reports.getOrDefault(journal.known().submission().application, otherwise)));
    }
  }
}
