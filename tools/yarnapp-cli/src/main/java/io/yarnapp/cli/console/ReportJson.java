package io.yarnapp.cli.console;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.Cleanup;
import io.yarnapp.hadoop.doctor.Finding;
import java.util.List;

/** What cleaning and the doctor have found, as scripts read it. */
public final class ReportJson {
  private ReportJson() {}

  public static JsonObject of(Cleanup cleanup, boolean dryRun) {
    JsonObject json = new JsonObject();
    json.addProperty("dryRun", dryRun);
    json.addProperty("runs", cleanup.runs());
    json.addProperty("keys", cleanup.keys());
    json.addProperty("files", cleanup.files());
    JsonArray problems = new JsonArray();
    cleanup.problems().forEach(problems::add);
    json.add("problems", problems);
    return json;
  }

  public static JsonObject of(List<Finding> findings, boolean healthy) {
    JsonArray checks = new JsonArray();
    for (Finding finding : findings) {
      JsonObject check = new JsonObject();
      check.addProperty("check", finding.check);
      check.addProperty("result", finding.level.name());
      check.addProperty("detail", finding.detail);
      check.addProperty("remedy", finding.remedy.isEmpty() ? null : finding.remedy);
      checks.add(check);
    }
    JsonObject json = new JsonObject();
    json.addProperty("ok", healthy);
    json.add("checks", checks);
    return json;
  }
}
