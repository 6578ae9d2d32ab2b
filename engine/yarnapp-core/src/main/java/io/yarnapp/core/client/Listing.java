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
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads the runs for {@link Launcher#list}. It changes no record, and so can start nothing. */
final class Listing {
  private final Store store;
  private final Platform platform;

  Listing(Store store, Platform platform) {
    this.store = store;
    this.platform = platform;
  }

  List<StatusView> recorded(RunFilter filter) throws IOException {
    List<StatusView> runs = new ArrayList<>();
    RunIds.visit(
        store,
        filter.since().isBefore(Instant.EPOCH) ? 0 : filter.since().toEpochMilli(),
        id -> {
          recorded(id).filter(filter::matches).ifPresent(runs::add);
          return runs.size() < filter.limit();
        });
    return runs;
  }

  /** Adds the platforms' word, since a record alone cannot tell a lost run from a live one. */
  List<RunStatus> withReports(List<StatusView> runs) {
    Map<String, Report> reports = new HashMap<>();
    runs.stream()
        .filter(run -> !run.state().isFinal())
        .collect(
            Collectors.groupingBy(
                run -> platform.of(run.run),
                Collectors.mapping(StatusView::applicationId, toList())))
        .forEach((owner, applications) -> reports.putAll(ask(owner, applications)));
    return runs.stream().map(run -> run.with(reports.get(run.applicationId()))).collect(toList());
  }

  private Optional<StatusView> recorded(String id) throws IOException {
    try {
      Optional<Journal> journal = Journal.openBrief(store, id, Ticker.SYSTEM);
      return journal.isPresent()
          ? Optional.of(StatusView.read(journal.get(), null))
          : Optional.empty();
    } catch (UnreadableRecord e) {
      Log.warn("Leaving a run out of the list", e);
      return Optional.empty();
    }
  }

  private static Map<String, Report> ask(Platform platform, List<String> applications) {
    Map<String, Report> answers = new ConcurrentHashMap<>();
    Report otherwise = Report.ask(() -> collect(platform, applications, answers));
    return applications.stream()
        .collect(
            Collectors.toMap(
                id -> id, id -> answers.getOrDefault(id, otherwise), (first, twin) -> first));
  }

  /** Returns the report for the applications that nobody asked about. */
  private static Report collect(
      Platform platform, List<String> applications, Map<String, Report> into) throws IOException {
    into.putAll(platform.live());
    for (String application : applications) {
      if (!into.containsKey(application)) {
        into.put(application, platform.report(application));
      }
    }
    return new Report(Report.Phase.ENDED, "");
  }
}
