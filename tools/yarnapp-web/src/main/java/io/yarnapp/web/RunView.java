package io.yarnapp.web;

import com.google.gson.JsonObject;
import io.yarnapp.RunStatus;
import io.yarnapp.core.client.Onlooker;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.web.json.StatusJson;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** One run or instance, as its page shows it. */
final class RunView {
  private RunView() {}

  static JsonObject of(Onlooker onlooker, JournalReader run, Optional<Integer> instance)
      throws IOException {
    RunStatus status =
        instance.isPresent()
            ? StatusView.read(run.instances().open(instance.get()), null)
            : onlooker.withReports(Collections.singletonList(StatusView.read(run, null))).get(0);
    JsonObject json = StatusJson.of(status);
    json.addProperty("platformPage", onlooker.platformPage(run.known()).orElse(null));
    json.addProperty(
        "instanceStates", run.known().hasInstances() ? run.instances().tally().letters() : null);
    // A record of format 1 may hold credentials.
    JsonObject spec = json.getAsJsonObject("spec");
    hide(onlooker, run.known().spec().settings(), spec.getAsJsonObject("settings"));
    hide(onlooker, run.known().spec().environment(), spec.getAsJsonObject("env"));
    return json;
  }

  private static void hide(Onlooker onlooker, Map<String, String> values, JsonObject shown) {
    onlooker
        .credentialNames()
        .among(values)
        .keySet()
        .forEach(name -> shown.addProperty(name, "(hidden)"));
  }
}
