package io.yarnapp.core.cleaning;

import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.entry.Workload;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The cached files and applications that live runs need, as far as a cleaner has read. */
final class FilesInUse {
  private final Set<String> files = new HashSet<>();
  private final Set<String> applications = new HashSet<>();
  private boolean unknown;

  void add(Workload run) {
    applications.add(run.submission().application);
    Stream.concat(run.shippedFiles().stream(), run.submission().engine.stream())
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

  boolean hasStaging(String name, Stager stager) {
    return unknown || applications.stream().map(stager::stagingName).anyMatch(name::equals);
  }
}
