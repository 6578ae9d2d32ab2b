package io.yarnapp.web.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.Outcome;
import io.yarnapp.RunStatus;
import io.yarnapp.Size;
import io.yarnapp.core.reader.StatusView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Runs as scripts read them. Every field is always there, and null where it has no value. */
public final class StatusJson {
  private StatusJson() {}

  public static JsonObject of(RunStatus status) {
    Optional<Outcome> outcome = status.outcome();
    JsonObject json = new JsonObject();
    json.addProperty("id", status.id());
    json.addProperty("key", status.key().orElse(null));
    json.addProperty("name", status.name());
    json.addProperty("state", status.state().name());
    json.addProperty(
        "exitCode",
        outcome
            .map(Outcome::exitCode)
            .filter(OptionalInt::isPresent)
            .map(OptionalInt::getAsInt)
            .orElse(null));
    json.addProperty("attempts", outcome.map(Outcome::attempts).orElse(status.attempt()));
    json.addProperty("applicationId", status.applicationId());
    json.addProperty("backend", status.backend());
    json.addProperty("host", status.host().orElse(null));
    json.addProperty("progress", status.progress());
    json.addProperty("statusLine", status.statusLine().orElse(null));
    json.addProperty("waitingFor", status.waitingFor().orElse(null));
    json.addProperty("trackingUrl", status.trackingUrl().orElse(null));
    json.addProperty("launchedAt", status.launchedAt().toString());
    json.addProperty("endedAt", outcome.map(Outcome::endedAt).map(Instant::toString).orElse(null));
    json.addProperty("message", outcome.map(Outcome::message).orElse(null));
    json.addProperty("stopped", outcome.map(Outcome::stopped).orElse(null));
    json.addProperty("outputComplete", outcome.map(Outcome::outputComplete).orElse(null));
    json.addProperty("stderrTail", outcome.map(Outcome::stderrTail).orElse(null));
    json.add("failure", outcome.flatMap(Outcome::failure).map(StatusJson::of).orElse(null));
    JsonObject results = new JsonObject();
    outcome.ifPresent(ended -> ended.results().forEach(results::addProperty));
    json.add("results", results);
    json.addProperty(
        "instance", status.instance().isPresent() ? status.instance().getAsInt() : null);
    JsonObject counts = new JsonObject();
    status.instanceCounts().forEach((state, count) -> counts.addProperty(state.name(), count));
    json.add("instanceCounts", counts);
    JsonObject unsuccessful = new JsonObject();
    outcome.ifPresent(ended ->
        ended
            .unsuccessfulInstances()
            .forEach((number, state) -> unsuccessful.addProperty(number.toString(), state.name())));
    json.add("unsuccessfulInstances", unsuccessful);
    json.add("tags", SpecJson.array(status.tags()));
    json.add(
        "spec", status.spec().map(spec -> SpecJson.of(spec, secretNames(status))).orElse(null));
    JsonArray history = new JsonArray();
    status.history().forEach(attempt -> history.add(of(attempt)));
    json.add("history", history);
    return json;
  }

  public static JsonArray of(List<RunStatus> runs) {
    JsonArray json = new JsonArray();
    runs.forEach(run -> json.add(of(run)));
    return json;
  }

  /** Returns the names of a run's secrets, which its spec leaves out. */
  public static List<String> secretNames(RunStatus status) {
    return ((StatusView) status).run.secretNames().all();
  }

  private static JsonObject of(RunStatus.Attempt attempt) {
    JsonObject json = new JsonObject();
    json.addProperty("attempt", attempt.number());
    json.addProperty("state", attempt.state().name());
    json.addProperty(
        "exitCode", attempt.exitCode().isPresent() ? attempt.exitCode().getAsInt() : null);
    json.addProperty("message", attempt.message().orElse(null));
    json.addProperty("host", attempt.host());
    json.addProperty("applicationId", attempt.applicationId());
    json.addProperty("containerId", attempt.containerId());
    json.addProperty("startedAt", attempt.startedAt().toString());
    json.addProperty("endedAt", attempt.endedAt().map(Instant::toString).orElse(null));
    json.addProperty("peakMemoryBytes", attempt.peakMemory().map(Size::bytes).orElse(null));
    json.addProperty("cpuMillis", attempt.cpuTime().map(Duration::toMillis).orElse(null));
    return json;
  }

  private static JsonObject of(Outcome.Failure failure) {
    JsonObject json = new JsonObject();
    json.addProperty("className", failure.className());
    json.addProperty("message", failure.message());
    json.addProperty("stackTrace", failure.stackTrace());
    return json;
  }
}
