package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Size;
import io.yarnapp.core.Fields;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * A spec's form in the record. Its jars, files and archives are there as {@link Shipment}s, and its
 * secrets by name alone.
 */
final class SpecFields {
  /** The lists and maps that can be megabytes long, and that only a start of the program needs. */
  static final Set<String> BULK =
      Collections.unmodifiableSet(
          new HashSet<>(Arrays.asList("arg", "env", "jvmOption", "setting")));

  private SpecFields() {}

  static Fields write(AppSpec spec, Set<String> credentials) {
    return new Fields()
        .put(spec.isCommand() ? "command" : "class", spec.program())
        .putList("arg", spec.args())
        .putMap("env", without(spec.environment(), spec.secretVariables()))
        .putList("secretVariable", spec.secretVariables())
        .putList("jvmOption", spec.jvmOptions())
        .putMap("setting", without(spec.settings(), credentials))
        .putList("secretSetting", credentials)
        .putMap("resource", spec.resources())
        .putList("tag", spec.tags())
        .putList("secret", spec.secrets().keySet())
        .put("keytab", spec.keytab().isPresent() ? true : null)
        .putList("fileSystem", spec.fileSystems())
        .put("javaHome", spec.javaHome().orElse(null))
        .put("viewAcl", spec.viewAcl().orElse(null))
        .put("modifyAcl", spec.modifyAcl().orElse(null))
        .put("memory", spec.memory().bytes())
        .put("vcores", spec.vcores())
        .put("queue", spec.queue().orElse(null))
        .put("name", spec.name())
        .put("priority", spec.priority().orElse(null))
        .put("nodeLabel", spec.nodeLabel().orElse(null))
        .put("dockerImage", spec.dockerImage().orElse(null))
        .put("placement", spec.placement())
        .put("isolated", spec.isolated())
        .put("forked", spec.forked())
        .put("key", spec.key().orElse(null))
        .put("retries", spec.retries())
        .put("restarts", spec.restarts())
        .put("timeout", spec.timeout().map(Duration::toMillis).orElse(null))
        .put("startTimeout", spec.startTimeout().map(Duration::toMillis).orElse(null))
        .put("gracePeriod", spec.gracePeriod().toMillis())
        .put("outputLimit", spec.outputLimit().bytes());
  }

  private static Map<String, String> without(Map<String, String> all, Set<String> names) {
    Map<String, String> rest = new LinkedHashMap<>(all);
    rest.keySet().removeAll(names);
    return rest;
  }

  static AppSpec read(Fields fields) {
    AppSpec.Builder spec =
        fields
            .optional("command")
            .map(AppSpec::command)
            .orElseGet(() -> AppSpec.builder(fields.text("class")));
    fields.map("env").forEach(spec::env);
    fields.list("jvmOption").forEach(spec::jvmOption);
    fields.map("setting").forEach(spec::setting);
    fields.map("resource").forEach((type, amount) -> spec.resource(type, Long.parseLong(amount)));
    fields.list("tag").forEach(spec::tag);
    fields.list("fileSystem").forEach(spec::fileSystem);
    fields.optional("javaHome").ifPresent(spec::javaHome);
    fields.optional("viewAcl").ifPresent(spec::viewAcl);
    fields.optional("modifyAcl").ifPresent(spec::modifyAcl);
    fields.optional("queue").ifPresent(spec::queue);
    fields.optional("name").filter(name -> !name.isEmpty()).ifPresent(spec::name);
    fields.optional("priority").map(Integer::valueOf).ifPresent(spec::priority);
    fields.optional("nodeLabel").ifPresent(spec::nodeLabel);
    fields.optional("dockerImage").ifPresent(spec::dockerImage);
    fields.optional("key").ifPresent(spec::key);
    fields.optional("timeout").map(SpecFields::millis).ifPresent(spec::timeout);
    fields.optional("startTimeout").map(SpecFields::millis).ifPresent(spec::startTimeout);
    return spec.args(fields.list("arg"))
        .memory(Size.ofBytes(fields.number("memory")))
        .vcores(fields.integer("vcores"))
        .placement(Placement.valueOf(fields.text("placement")))
        .isolated(fields.flag("isolated"))
        .forked(fields.flag("forked"))
        .retries(fields.integer("retries"))
        .restarts(fields.integer("restarts"))
        .gracePeriod(millis(fields.text("gracePeriod")))
        .outputLimit(Size.ofBytes(fields.number("outputLimit")))
        .build();
  }

  private static Duration millis(String text) {
    return Duration.ofMillis(Long.parseLong(text));
  }
}
