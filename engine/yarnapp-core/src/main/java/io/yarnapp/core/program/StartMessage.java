package io.yarnapp.core.program;

import io.yarnapp.core.Fields;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a supervisor tells a Java program before it starts. */
final class StartMessage {
  final String className;
  final List<String> args;
  final Map<String, String> settings;
  final String run;
  final int attempt;
  final int instance;
  final int instances;
  final List<String> peers;
  final String application;
  final String container;
  final @Nullable String checkpoint;

  StartMessage(Fields fields) {
    className = fields.text("class");
    args = fields.list("arg");
    settings = fields.map("setting");
    run = fields.text("run");
    attempt = fields.integer("attempt");
    instance = fields.integer("instance");
    instances = fields.integer("instances");
    peers = Collections.unmodifiableList(fields.list("peer"));
    application = fields.text("application");
    container = fields.text("container");
    checkpoint = fields.optional("checkpoint").orElse(null);
  }

  static Fields toFields(RunRecord run, Claim claim, String application) {
    return new Fields()
        .put("class", run.spec().program())
        .putList("arg", run.spec().args())
        .putMap("setting", run.spec().settings())
        .put("run", run.runId())
        .put("instance", run.instance().orElse(0))
        .put("instances", run.spec().instances())
        .putList("peer", run.peers())
        .put("attempt", claim.attempt)
        .put("application", application)
        .put("container", claim.entry.container())
        .put("checkpoint", claim.entry.checkpoint().orElse(null));
  }
}
