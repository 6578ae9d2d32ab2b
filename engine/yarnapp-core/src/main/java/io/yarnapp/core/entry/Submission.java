package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An application that is journalled before it is sent. Only the latest one may claim. */
public final class Submission {
  public final String application;
  public final String backend;

  /** The supervisor's own files. */
  public final List<ShippedFile> engine;

  /**
   * The platform's own words for where it goes; none if there is only one place, or in format 1.
   */
  public final Map<String, String> cluster;

  /** Whether the application is a pool, which other runs share. */
  public final boolean pooled;

  /** Where the client would like a hint when a pooled run has ended; empty for nowhere. */
  public final String hint;

  public Submission(String application, String backend, List<ShippedFile> engine) {
    this(application, backend, engine, Collections.emptyMap());
  }

  public Submission(
      String application, String backend, List<ShippedFile> engine, Map<String, String> cluster) {
    this(application, backend, engine, cluster, false, "");
  }

  private Submission(
      String application,
      String backend,
      List<ShippedFile> engine,
      Map<String, String> cluster,
      boolean pooled,
      String hint) {
    this.pooled = pooled;
    this.hint = hint;
    this.cluster = cluster;
    this.application = application;
    this.backend = backend;
    this.engine = engine;
  }

  Submission(Fields entry) {
    this(
        entry.text("application"),
        entry.text("backend"),
        ShippedFile.read(entry, "engine"),
        entry.map("cluster"),
        entry.flag("pooled"),
        entry.optional("hint").orElse(""));
  }

  /** For a pool's own submission: returns that of a run which goes to the pool. */
  public Submission forPooledRun(String clientsHint) {
    return new Submission(application, backend, engine, cluster, true, clientsHint);
  }

  Fields toFields() {
    Fields fields =
        new Fields()
            .put("application", application)
            .put("backend", backend)
            .putMap("cluster", cluster)
            .put("pooled", pooled ? true : null)
            .put("hint", hint.isEmpty() ? null : hint);
    ShippedFile.write(fields, "engine", engine);
    return fields;
  }
}
