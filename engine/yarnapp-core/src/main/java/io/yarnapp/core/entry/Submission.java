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

  public Submission(String application, String backend, List<ShippedFile> engine) {
    this(application, backend, engine, Collections.emptyMap());
  }

  public Submission(
      String application, String backend, List<ShippedFile> engine, Map<String, String> cluster) {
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
        entry.map("cluster"));
  }

  Fields toFields() {
    Fields fields =
        new Fields()
            .put("application", application)
            .put("backend", backend)
            .putMap("cluster", cluster);
    ShippedFile.write(fields, "engine", engine);
    return fields;
  }
}
