package io.yarnapp.core.entry;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Size;
import io.yarnapp.core.Fields;
import io.yarnapp.internal.ImmutableSpecValues;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A spec's form in the record. It has its files' locations as they were given, for people;
 * containers go by the {@link ShippedFile}s.
 */
final class SpecFields {
  /** The lists and maps that can be megabytes long, and that only a start of the program needs. */
  static final Set<String> BULK =
      Collections.unmodifiableSet(
          new HashSet<>(
              Arrays.asList(
                  "arg", "env", "jvmOption", "setting", "jar", "dependency", "file", "archive")));

  private SpecFields() {}

  static Fields write(AppSpec spec, SecretNames secrets) {
    return new Fields()
        .put(spec.isCommand() ? "command" : "class", spec.program())
        .put("executableJar", spec.executableJar().orElse(null))
        .putList("arg", spec.args())
        .putList("jar", spec.jars())
        .putList("dependency", spec.dependencies())
        .putMap("file", spec.files())
        .putMap("archive", spec.archives())
        .put("stdin", spec.stdin().orElse(null))
        .putList("collect", spec.collect())
        .putMap("env", without(spec.environment(), secrets.variables))
        .putList("jvmOption", spec.jvmOptions())
        .putMap("setting", without(spec.settings(), secrets.settings))
        .putMap("resource", spec.resources())
        .putList("tag", spec.tags())
        .putList("fileSystem", spec.fileSystems())
        .putList("token", spec.tokens())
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
        .put("pool", spec.pool().orElse(null))
        .put("instances", spec.hasInstances() ? spec.instances() : null)
        .put("parallelism", spec.hasInstances() ? spec.parallelism() : null)
        .put("together", spec.together() ? true : null)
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

  private static Map<String, String> without(Map<String, String> all, List<String> names) {
    Map<String, String> rest = new LinkedHashMap<>(all);
    names.forEach(rest::remove);
    return rest;
  }

  static AppSpec read(Fields fields) {
    ImmutableSpecValues.Builder spec = ImmutableSpecValues.builder();
    fields.map("resource").forEach((type, amount) -> spec.putResources(type, Long.valueOf(amount)));
    Optional<String> command = fields.optional("command");
    return spec.program(command.orElseGet(() -> fields.text("class")))
        .command(command.isPresent())
        .executableJar(fields.optional("executableJar"))
        .args(fields.list("arg"))
        .jars(fields.list("jar"))
        .dependencies(fields.list("dependency"))
        .files(fields.map("file"))
        .archives(fields.map("archive"))
        .stdin(fields.optional("stdin").map(SpecFields::path))
        .collect(fields.list("collect"))
        .environment(fields.map("env"))
        .jvmOptions(fields.list("jvmOption"))
        .settings(fields.map("setting"))
        .tags(fields.list("tag"))
        .fileSystems(fields.list("fileSystem"))
        .tokens(fields.list("token"))
        .javaHome(fields.optional("javaHome"))
        .viewAcl(fields.optional("viewAcl"))
        .modifyAcl(fields.optional("modifyAcl"))
        .memory(Size.ofBytes(fields.number("memory")))
        .vcores(fields.integer("vcores"))
        .queue(fields.optional("queue"))
        .name(fields.optional("name"))
        .priority(fields.optional("priority").map(Integer::valueOf))
        .nodeLabel(fields.optional("nodeLabel"))
        .dockerImage(fields.optional("dockerImage"))
        .placement(Placement.valueOf(fields.text("placement")))
        .isolated(fields.flag("isolated"))
        .forked(fields.flag("forked"))
        .pool(fields.optional("pool"))
        .instances(fields.optional("instances").map(Integer::valueOf))
        .parallelism(fields.optional("parallelism").map(Integer::valueOf))
        .together(fields.flag("together"))
        .key(fields.optional("key"))
        .retries(fields.integer("retries"))
        .restarts(fields.integer("restarts"))
        .timeout(fields.optional("timeout").map(SpecFields::millis))
        .startTimeout(fields.optional("startTimeout").map(SpecFields::millis))
        .gracePeriod(millis(fields.text("gracePeriod")))
        .outputLimit(Size.ofBytes(fields.number("outputLimit")))
        .build()
        .toUncheckedSpec();
  }

  /** A record must open in a locale that cannot spell the path, which is only shown. */
  private static Path path(String text) {
    try {
      return Paths.get(text);
    } catch (InvalidPathException e) {
      return Paths.get(text.replaceAll("\\P{ASCII}", "?"));
    }
  }

  private static Duration millis(String text) {
    return Duration.ofMillis(Long.parseLong(text));
  }
}
