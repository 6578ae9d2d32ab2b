package io.yarnapp.core.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.RunStatus;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.JournalReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds the dispatchers' word to listed runs, since a record alone cannot tell a lost run from a
 * live one.
 */
final class ReportLookup {
  private ReportLookup() {}

  static List<RunStatus> addTo(List<StatusView> runs, LauncherParts parts) {
    Map<String, DispatchReport> reports = new HashMap<>();
    runs.stream()
        .filter(run -> !run.state().isFinal())
        .collect(
            Collectors.groupingBy(
                run -> parts.dispatcher.of(run.run),
                Collectors.mapping(StatusView::applicationId, toList())))
        .forEach((owner, applications) -> reports.putAll(ask(owner, applications)));
    return runs.stream()
        .map(run -> observed(run, reports.get(run.applicationId()), parts))
        .collect(toList());
  }

  private static StatusView observed(
      StatusView run, @Nullable DispatchReport report, LauncherParts parts) {
    try {
      return run.with(
          report == null
              ? null
              : parts.router.observe(new JournalReader(parts.store, run.run), report));
    } catch (IOException e) {
      return run.with(DispatchReport.unreachable(e));
    }
  }

  private static Map<String, DispatchReport> ask(Dispatcher dispatcher, List<String> applications) {
    Map<String, DispatchReport> answers = new ConcurrentHashMap<>();
    return DispatchReport.ask(
        () -> {
          answers.putAll(dispatcher.live());
          for (String application : applications) {
            if (!answers.containsKey(application)) {
              answers.put(application, dispatcher.report(application));
            }
          }
          return answers;
        },
        outage -> {
          applications.forEach(application -> answers.putIfAbsent(application, outage));
          return answers;
        });
  }
}
