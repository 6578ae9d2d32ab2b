package io.yarnapp.web.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.AppSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What was launched, as scripts read it. */
final class SpecJson {
  private SpecJson() {}

  static JsonObject of(AppSpec spec, List<String> secretNames) {
    JsonObject json = new JsonObject();
    json.addProperty(
        "kind", spec.isCommand() ? "command" : spec.executableJar().isPresent() ? "jar" : "class");
    json.addProperty("program", spec.executableJar().orElse(spec.program()));
    json.add("args", array(spec.args()));
    json.add("jars", array(spec.jars()));
    json.add("dependencies", array(spec.dependencies()));
    json.add("files", object(spec.files()));
    json.add("archives", object(spec.archives()));
    json.addProperty("stdin", spec.stdin().map(Path::toString).orElse(null));
    json.add("collect", array(spec.collect()));
    json.add("env", object(spec.environment()));
    json.add("jvmOptions", array(spec.jvmOptions()));
    json.add("settings", object(spec.settings()));
    json.add("secrets", array(secretNames));
    json.add("tokens", array(spec.tokens()));
    json.addProperty("queue", spec.queue().orElse(null));
    json.addProperty("pool", spec.pool().orElse(null));
    json.addProperty("instances", spec.instances());
    json.addProperty("parallelism", spec.parallelism());
    json.addProperty("together", spec.together());
    json.addProperty("memoryBytes", spec.memory().bytes());
    json.addProperty("vcores", spec.vcores());
    json.addProperty("retries", spec.retries());
    json.addProperty("restarts", spec.restarts());
    json.addProperty("timeoutMillis", spec.timeout().map(Duration::toMillis).orElse(null));
    return json;
  }

  static JsonArray array(Collection<String> items) {
    JsonArray json = new JsonArray();
    items.forEach(json::add);
    return json;
  }

  private static JsonObject object(Map<String, String> values) {
    JsonObject json = new JsonObject();
    values.forEach(json::addProperty);
    return json;
  }
}
