package io.yarnapp.core.client;

import io.yarnapp.RunStatus;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** What a launcher can tell of its runs without following any. It changes none. */
public final class Onlooker {
  private final LauncherParts parts;
  private final StoreCalls calls;

  Onlooker(LauncherParts parts, StoreCalls calls) {
    this.parts = parts;
    this.calls = calls;
  }

  public ReadableStore records() {
    return parts.store;
  }

  /** Does work on the records, and gives it up if their file system has fallen silent. */
  public <T> T read(Callable<T> work) throws IOException {
    return calls.within(StoreCalls.UNLIMITED, work);
  }

  /** Adds the platform's word to those that are live, or that it has none. */
  public List<RunStatus> withReports(List<StatusView> runs) {
    return ReportLookup.addTo(runs, parts);
  }

  /** Returns the platform's own page for a run's application. */
  public Optional<String> platformPage(RunRecord run) {
    return parts.dispatcher.of(run).pageOf(run.submission().application);
  }

  public CredentialNames credentialNames() {
    return parts.dispatcher.credentialNames();
  }
}
