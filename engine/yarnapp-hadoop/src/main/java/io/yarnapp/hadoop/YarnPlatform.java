package io.yarnapp.hadoop;

import io.yarnapp.AppSpec;
import io.yarnapp.UploadListener;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.client.NotSubmitted;
import io.yarnapp.core.client.Platform;
import io.yarnapp.core.client.Report;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.files.Sources;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.record.Submission;
import io.yarnapp.spi.Backend;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationResponse;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.jspecify.annotations.Nullable;

/** YARN as the engine's platform. Both backends submit, report and kill through this. */
final class YarnPlatform implements Platform {
  private static final long CLOSING_MILLIS = 2000;

  private final YarnBackend backend;
  private final Configuration conf;
  private final Home home;
  private final Cache cache;
  private final ResourceManager manager;
  private final UserGroupInformation user;
  private final Session session;

  /** An id that came with the cluster's limits, and that no submission has used. */
  private final AtomicReference<ApplicationId> spareId = new AtomicReference<>();

  private final EngineFiles engineFiles;
  private final Map<String, String> address;
  private @Nullable LauncherCredentials credentials;

  /** The clusters to which other launchers have submitted runs that this one follows. */
  private final Map<Map<String, String>, YarnPlatform> others = new ConcurrentHashMap<>();

  YarnPlatform(YarnBackend backend, Session session) {
    this(backend, session, session.manager, ClusterAddress.of(session.conf));
  }

  private YarnPlatform(
      YarnBackend backend, Session session, ResourceManager manager, Map<String, String> address) {
    this.backend = backend;
    this.session = session;
    this.manager = manager;
    this.address = address;
    conf = session.conf;
    home = session.home;
    user = session.user;
    cache = new Cache(home.store);
    engineFiles = new EngineFiles(conf, home);
  }

  @Override
  public Platform of(RunRecord run) {
    Map<String, String> wanted = run.submission().cluster;
    if (wanted.isEmpty() || wanted.equals(address)) {
      return this;
    }
    return others.computeIfAbsent(
        wanted,
        other ->
            new YarnPlatform(
                backend,
                session,
                new ResourceManager(ClusterAddress.applyTo(conf, other), user),
                other));
  }

  @Override
  public CredentialNames credentialNames() {
    return launcherCredentials().names;
  }

  @Override
  public Map<String, String> credentials(Map<String, String> given) {
    return launcherCredentials().forRuns(given);
  }

  private synchronized LauncherCredentials launcherCredentials() {
    if (credentials == null) {
      credentials = new LauncherCredentials(session);
    }
    return credentials;
  }

  @Override
  public void check(AppSpec spec) throws IOException {
    ClusterChecks.text(spec, conf);
    home.secure();
    Secrets.checkKeytab(spec, conf, user);
    for (String fileSystem : spec.fileSystems()) {
      home.files.reach(fileSystem);
    }
    ClusterChecks.resourceTypes(spec, manager);
    backend.check(spec, new Layout(spec, backend.canShare(conf)));
    ClusterChecks.label(spec, manager);
    GetNewApplicationResponse offer = newApplication();
    spareId.set(offer.getApplicationId());
    ClusterChecks.capacity(spec, offer.getMaximumResourceCapability(), conf);
    ClusterChecks.resourceAmounts(spec, offer.getMaximumResourceCapability());
  }

  private GetNewApplicationResponse newApplication() throws IOException {
    return manager.call(rm -> rm.getNewApplication(GetNewApplicationRequest.newInstance()));
  }

  @Override
  public List<Shipment> stage(AppSpec spec, UploadListener listener) throws IOException {
    return cache.stage(Sources.of(spec, home.files, true), listener);
  }

  @Override
  public Submission prepare(@Nullable RunRecord run) throws IOException {
    YarnBackend chosen = run == null ? backend : backendOf(run);
    ApplicationId spare = spareId.getAndSet(null);
    ApplicationId id = spare != null ? spare : newApplication().getApplicationId();
    List<Shipment> engine =
        run == null ? engineFiles.stage(chosen) : engineFiles.stageAgain(chosen, run);
    return new Submission(id.toString(), chosen.name(), engine, address);
  }

  /** Returns the backend that has the run so far, else this launcher's: either can carry it on. */
  private YarnBackend backendOf(RunRecord run) {
    String name = run.submission().backend;
    if (!name.equals(backend.name())) {
      for (Backend other : ServiceLoader.load(Backend.class, backend.getClass().getClassLoader())) {
        if (other instanceof YarnBackend && other.name().equals(name)) {
          return (YarnBackend) other;
        }
      }
    }
    return backend;
  }

  @Override
  public void submit(Journal journal, AppSpec given) throws IOException, InterruptedException {
    RunRecord run = journal.known();
    ApplicationSubmissionContext context;
    try {
      context =
          new Submitter(session, manager, engineFiles).describe(journal, given, backendOf(run));
    } catch (FileNotFoundException e) {
      release(run.submission().application);
      throw e;
    } catch (IOException e) {
      if (HadoopErrors.isOutage(e)) {
        throw new NotSubmitted(Texts.cause(e), e);
      }
      throw new Refusal(Texts.cause(e), e);
    }
    manager.submit(context);
  }

  @Override
  public Map<String, Report> live() throws IOException {
    Map<String, Report> reports = new HashMap<>();
    manager
        .live(ResourceManager.TAG)
        .forEach(app -> reports.put(app.getApplicationId().toString(), Reports.of(app)));
    return reports;
  }

  @Override
  public Report report(String application) throws IOException {
    return manager
        .find(ApplicationId.fromString(application))
        .map(Reports::of)
        .orElse(
            new Report(Report.Phase.UNKNOWN, "the ResourceManager no longer knows " + application));
  }

  @Override
  public String diagnose(Claim claim, Report report) {
    return manager
        .diagnose(ContainerId.fromString(claim.container))
        .orElse(report.phase == Report.Phase.UNKNOWN ? report.detail : "");
  }

  @Override
  public void kill(String application) throws IOException {
    manager.kill(ApplicationId.fromString(application), "yarnapp stopped the run");
  }

  @Override
  public void release(String application) throws IOException {
    home.store.delete(Staging.of(application, user));
  }

  @Override
  public void stopChildren(RunRecord run, Claim attempt) {
    manager.killChildren(run, attempt);
  }

  @Override
  public boolean stagingOf(String name, String application) {
    return name.equals(Staging.name(application));
  }

  @Override
  public String stagingFolder() {
    return Staging.folder(user);
  }

  @Override
  public void close() {
    try {
      // Closing waits for calls to a server that hangs.
      Threads.within(
          CLOSING_MILLIS,
          () -> {
            others.values().forEach(other -> other.manager.close());
            session.close();
            return true;
          });
    } catch (IOException e) {
      Log.recovered("The cluster's clients are closed in the background", e);
    }
  }
}
