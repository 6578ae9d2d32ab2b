package io.yarnapp.hadoop.yarn;

import io.yarnapp.core.dispatch.DispatchReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** Turns YARN's reports into the engine's. */
public final class ApplicationReports {
  /** The type of a pool's application. */
  public static final String POOL_TYPE = "yarnapp pool";

  private ApplicationReports() {}

  public static DispatchReport of(ApplicationReport report) {
    String diagnostics = report.getDiagnostics() == null ? "" : report.getDiagnostics();
    switch (report.getYarnApplicationState()) {
      case KILLED:
        return new DispatchReport(
            DispatchReport.Phase.KILLED, YarnDiagnostics.summary(diagnostics));
      case FINISHED:
      case FAILED:
        if (isPool(report)
            && report.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED) {
          return new DispatchReport(DispatchReport.Phase.RETIRED, diagnostics);
        }
        String summary = YarnDiagnostics.summary(diagnostics);
        return new DispatchReport(
            YarnDiagnostics.isCertainToRecur(summary)
                ? DispatchReport.Phase.CANNOT_START
                : DispatchReport.Phase.ENDED,
            summary);
      case RUNNING:
        if (YarnDiagnostics.isRefusedRequest(diagnostics)) {
          return new DispatchReport(
              DispatchReport.Phase.STUCK, YarnDiagnostics.summary(diagnostics));
        }
        return waiting(
            report,
            "the ApplicationMaster is waiting for "
                + (isPool(report) ? "a worker's" : "the program's")
                + " container");
      default:
        String reason = YarnDiagnostics.reasonForWait(diagnostics);
        return waiting(report, reason.isEmpty() ? "no container has been allocated yet" : reason);
    }
  }

  /** Returns whether YARN has kept all but the application's state from the caller. */
  public static boolean isBlanked(ApplicationReport report) {
    return "N/A".equals(report.getDiagnostics());
  }

  public static Map<String, DispatchReport> byId(List<ApplicationReport> reports) {
    Map<String, DispatchReport> all = new HashMap<>();
    reports.forEach(report -> all.put(report.getApplicationId().toString(), of(report)));
    return all;
  }

  private static boolean isPool(ApplicationReport report) {
    return POOL_TYPE.equals(report.getApplicationType());
  }

  private static DispatchReport waiting(ApplicationReport report, String reason) {
    String url = report.getTrackingUrl();
    return new DispatchReport(
        DispatchReport.Phase.LIVE,
        "Waiting in the queue " + report.getQueue() + ": " + reason,
        url == null || url.equals("N/A") ? null : url);
  }
}
