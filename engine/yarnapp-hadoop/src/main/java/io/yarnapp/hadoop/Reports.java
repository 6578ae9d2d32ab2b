package io.yarnapp.hadoop;

import io.yarnapp.core.client.Report;
import io.yarnapp.core.record.Fate;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** Turns YARN's reports into the engine's. */
final class Reports {
  private Reports() {}

  static Report of(ApplicationReport report) {
    String diagnostics = report.getDiagnostics() == null ? "" : report.getDiagnostics();
    switch (report.getYarnApplicationState()) {
      case KILLED:
        return new Report(Report.Phase.KILLED, diagnostics);
      case FINISHED:
      case FAILED:
        return new Report(Report.Phase.ENDED, diagnostics);
      case RUNNING:
        // MapReduce's master takes this refusal of a queue for an outage, and asks again without
        // end.
        if (diagnostics.contains("Invalid resource request")) {
          return new Report(Report.Phase.STUCK, Fate.summary(diagnostics));
        }
        return waiting(report, "the ApplicationMaster is waiting for the program's container");
      default:
        // The scheduler puts a time in front, and the queue's figures behind.
        String reason =
            Fate.summary(
                diagnostics
                    .replaceFirst("^\\[[^]]*] ", "")
                    .replaceFirst("(?s)\\s*Details : .*", ""));
        return waiting(report, reason.isEmpty() ? "no container has been allocated yet" : reason);
    }
  }

  private static Report waiting(ApplicationReport report, String reason) {
    String url = report.getTrackingUrl();
    return new Report(
        Report.Phase.LIVE,
        "Waiting in the queue " + report.getQueue() + ": " + reason,
        url == null || url.equals("N/A") ? null : url);
  }
}
