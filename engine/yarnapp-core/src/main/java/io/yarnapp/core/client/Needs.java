package io.yarnapp.core.client;

import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.UnreadableRecord;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The cached files and applications that live runs need, as far as a cleaner has read. */
final class Needs {
  private final Set<String> files = new HashSet<>();
  private final Set<String> applications = new HashSet<>();
  private boolean unknown;

  void add(RunRecord run) {
    applications.add(run.submission().application);
    Stream.concat(run.shipments.stream(), run.submission().engine.stream())
        .forEach(file -> files.add(file.storedName()));
  }

  void addApplications(Collection<String> ids) {
    applications.addAll(ids);
  }

  /** What a newer version's run needs cannot be known, so then everything counts as needed. */
  void add(UnreadableRecord record) {
    unknown |= record.newer;
  }

  boolean hasFile(String name) {
    return unknown || files.contains(name);
  }

  boolean hasStaging(String name, Platform platform) {
    return unknown
        || applications.stream().anyMatch(application -> platform.stagingOf(name, application));
  }
}
