package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Size;
import io.yarnapp.core.Fields;
import java.time.Duration;

/**
 * A spec's form in the record. Its jars, files and archives are there as {@link Shipment}s, and its
 * secrets by name alone.
 */
final class SpecFields {
  private SpecFields() {}

  static Fields write(AppSpec spec) {
    return new Fields()
        .put(spec.isCommand() ? "command" : "class", spec.program())
        .putList("arg", spec.args())
        .putMap("env", spec.environment())
        .putList("jvmOption", spec.jvmOptions())
        .putMap("setting", spec.settings())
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
