package io.yarnapp.local;

import io.yarnapp.AppSpec;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Threads;
import io.yarnapp.core.UserNames;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.process.Reaper;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import io.yarnapp.internal.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs each application as a supervisor on a thread of this JVM. */
final class LocalDispatcher implements Dispatcher {
  private static final File PROC = new File("/proc");
  private static final DispatchReport LIVE = new DispatchReport(DispatchReport.Phase.LIVE, "");

  final Store store;
  private final Path scratch;

  private final Path root;
  private final boolean isProxy;
  private final Reaper.Setup reaper;
  private final CredentialNames credentialNames;
  private final String prefix = "local_" + processId() + "_";
  private final ConcurrentMap<String, LocalSession> hosts;
  private final Thread exitHook = Threads.named("local-exit").newThread(this::onJvmExit);

  LocalDispatcher(Path scratch, Path root, Map<String, String> settings) throws IOException {
    Store own = new DiskStore(root);
    Optional<String> proxied = Settings.value(settings, Settings.PROXY_USER);
    Path records = proxied.map(user -> recordsOf(user, root)).orElse(root);
    isProxy = proxied.isPresent();
    store = isProxy ? new DiskStore(records) : own;
    reaper = Reaper.Setup.forDisk(records);
    credentialNames = new CredentialNames(settings.getOrDefault(CredentialNames.SITE_PATTERNS, ""));
    this.scratch = scratch;
    this.root = root;
    hosts = new ConcurrentHashMap<>();
    Runtime.getRuntime().addShutdownHook(exitHook);
  }

  /** The launcher's own dispatcher stops this one's runs too. */
  private LocalDispatcher(LocalDispatcher launchers, Path records) throws IOException {
    root = launchers.root;
    isProxy = true;
    store = new DiskStore(records);
    reaper = Reaper.Setup.forDisk(records);
    credentialNames = launchers.credentialNames;
    scratch = launchers.scratch;
    hosts = launchers.hosts;
  }

  private static Path recordsOf(String user, Path root) {
    return root.resolve("users").resolve(UserNames.checked(user));
  }

  @Override
  public boolean isProxy() {
    return isProxy;
  }

  /** The user has records of their own. Programs still run as this process's Unix user. */
  @Override
  public UserPlace as(String user) throws IOException {
    LocalDispatcher theirs = new LocalDispatcher(this, recordsOf(user, root));
    return new UserPlace(theirs.store, LocalBackend.STAGER, theirs, () -> {});
  }

  @Override
  public void check(AppSpec spec) {
    refuse("node label", spec.nodeLabel());
    refuse("Docker image", spec.dockerImage());
    refuse("resource type", spec.resources().keySet().stream().findFirst());
  }

  private static void refuse(String what, Optional<String> wanted) {
    if (wanted.isPresent()) {
      throw new Refusal("the local backend has no " + what + " \"" + wanted.get() + "\"");
    }
  }

  @Override
  public Submission prepare(@Nullable RunRecord run) {
    return new Submission(prefix + Hashes.nonce(), LocalBackend.NAME, Collections.emptyList());
  }

  @Override
  public void submit(Journal journal, AppSpec given) {
    String application = journal.known().submission().application;

    LocalSession host =
        new LocalSession(store, journal, application, scratch.resolve(application), given, reaper);
    hosts.put(application, host);
    host.begin(() -> hosts.remove(application));
  }

  @Override
  public boolean runsInstances() {
    return true;
  }

  @Override
  public boolean outlivesLaunchers() {
    return false;
  }

  @Override
  public CredentialNames credentialNames() {
    return credentialNames;
  }

  @Override
  public Map<String, DispatchReport> live() {
    return hosts.keySet().stream().collect(Collectors.toMap(id -> id, id -> LIVE));
  }

  @Override
  public DispatchReport report(String application) {
    String owner = application.replaceAll("^local_|_.*$", "");
    boolean elsewhere = !application.startsWith(prefix) && new File(PROC, owner).exists();
    return elsewhere || LocalSession.isRunning(application)
        ? LIVE
        : new DispatchReport(
            DispatchReport.Phase.UNKNOWN, "the process that supervised it has ended");
  }

  @Override
  public void kill(String application) {
    // A local supervisor reads the journal, and ends when the run has.
  }

  @Override
  public void stopRuns() {
    List<LocalSession> running = new ArrayList<>(hosts.values());
    running.forEach(LocalSession::cancel);
    running.forEach(LocalSession::awaitEnd);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException shuttingDown) {
      // The hook does the same.
    }
    removeScratch();
  }

  private void onJvmExit() {
    InProcessProgram.reportExit();
    stopRuns();
    removeScratch();
  }

  private void removeScratch() {
    try {
      LocalFiles.deleteTree(scratch);
    } catch (IOException e) {
      Log.warn("Cannot remove " + scratch, e);
    }
  }

  private static String processId() {
    try {
      return new File(PROC, "self").getCanonicalFile().getName();
    } catch (IOException e) {
      return "self";
    }
  }
}
