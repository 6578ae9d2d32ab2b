package io.yarnapp.core.record;

import io.yarnapp.core.Fields;
import java.util.List;

/** An application that is journalled before it is sent. Only the latest one may claim. */
public final class Submission {
  public final String application;
  public final String backend;

  /** The supervisor's own files. */
  public final List<Shipment> engine;

  public Submission(String application, String backend, List<Shipment> engine) {
    this.application = application;
    this.backend = backend;
    this.engine = engine;
  }

  Submission(Fields entry) {
    this(entry.text("application"), entry.text("backend"), Shipment.read(entry, "engine"));
  }

  Fields toFields() {
    Fields fields = new Fields().put("application", application).put("backend", backend);
    Shipment.write(fields, "engine", engine);
    return fields;
  }
}
