package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.NotSubmitted;
import io.yarnapp.core.dispatch.PoolPlatform;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.security.TokenProviders;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ApplicationReports;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import io.yarnapp.hadoop.yarn.ResourceManagerWeb;
import io.yarnapp.spi.Backend;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationResponse;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run an application of its own on YARN. Both backends submit, report and kill through
 * this.
 */
final class YarnDispatcher implements Dispatcher {
  private static final long CLOSING_MILLIS = 2000;

  private final YarnBackend backend;
  private final Configuration conf;
  private final UserFolder home;
  private final YarnStager stager;
  private final ResourceManagerClient manager;
  private final UserGroupInformation user;
  private final ClusterSession session;

  /** An id that came with the cluster's limits, and that no submission has used. */
  private final AtomicReference<ApplicationId> spareId = new AtomicReference<>();

  private final EngineFiles engineFiles;
  private final ApplicationDescriber describer;
  private final Map<String, String> address;
  private @Nullable LauncherCredentials credentials;
  private Optional<PoolPlatform> pools = Optional.empty();
  private boolean poolsSought;

  /** The clusters to which other launchers have submitted runs that this one follows. */
  private final Map<Map<String, String>, YarnDispatcher> others = new ConcurrentHashMap<>();

  private final SharedPoll ofAllUsers;

  /** Null for the launcher's own user, and on another cluster. */
  private final SharedPoll.@Nullable Share share;

  YarnDispatcher(YarnBackend backend, ClusterSession session, YarnStager stager) {
    this(backend, session, stager, session.manager, ClusterAddress.of(session.conf), null);
  }

  private YarnDispatcher(
      YarnBackend backend,
      ClusterSession session,
      YarnStager stager,
      ResourceManagerClient manager,
      Map<String, String> address,
      @Nullable SharedPoll launchers) {
    ofAllUsers = launchers != null ? launchers : new SharedPoll(manager);
    share =
        launchers == null ? null : launchers.new Share(session.user.getShortUserName(), manager);
    this.stager = stager;
    this.backend = backend;
    this.session = session;
    this.manager = manager;
    this.address = address;
    conf = session.conf;
    home = session.home;
    user = session.user;
    engineFiles = new EngineFiles(conf, home, stager.cache);
    describer = new ApplicationDescriber(session, manager, engineFiles, stager);
  }

  @Override
  public Dispatcher of(Workload run) {
    Map<String, String> wanted = run.submission().cluster;
    if (wanted.isEmpty() || wanted.equals(address)) {
      return this;
    }
    return others.computeIfAbsent(
        wanted,
        other ->
            new YarnDispatcher(
                backend,
                session,
                stager,
                new ResourceManagerClient(ClusterAddress.applyTo(conf, other), user),
                other,
                null));
  }

  @Override
  public UserPlace as(String name) throws IOException {
    ClusterSession theirs = session.as(name);
    YarnStager files = new YarnStager(theirs);
    return new UserPlace(
        theirs.home.store,
        files,
        new YarnDispatcher(backend, theirs, files, theirs.manager, address, ofAllUsers),
        theirs.closer());
  }

  @Override
  public boolean runsInstances() {
    return true;
  }

  @Override
  public boolean isProxy() {
    return Login.isProxy(user, conf);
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
    if (spec.pool().isPresent()) {
      throw new Refusal(
          "the "
              + backend.name()
              + " backend has no pools; for the pool \""
              + spec.pool().get()
              + "\" use native-am, from io.yarnapp:yarnapp-native-am or with --backend native-am");
    }
    if (spec.together() && !backend.hasPools()) {
      throw new Refusal(
          "the "
              + backend.name()
              + " backend cannot start instances together; use native-am, from io.yarnapp:yarnapp-native-am or with --backend native-am");
    }
    checkLaunch(spec);
    checkApplication(spec, backend);
    if (spec.together() && !spec.startTimeout().isPresent()) {
      GroupFit.check(spec, conf, manager);
    }
  }

  /** Checks what every run needs, wherever it goes. */
  void checkLaunch(AppSpec spec) throws IOException {
    ClusterChecks.text(spec, conf);
    TokenProviders.check(spec, conf);
    home.secure();
    home.checkSingleDestination();
    RunSecrets.checkKeytab(spec, conf, user);
    for (String fileSystem : spec.fileSystems()) {
      home.files.reach(fileSystem);
    }
  }

  void checkApplication(AppSpec spec, YarnBackend chosen) throws IOException {
    ClusterChecks.resourceTypes(spec, manager);
    ContainerLayout layout = new ContainerLayout(spec, conf, chosen.canShare(conf));
    chosen.check(spec, layout);
    ClusterChecks.labels(layout, manager);
    GetNewApplicationResponse offer = newApplication();
    spareId.set(offer.getApplicationId());
    ClusterChecks.capacity(spec, offer.getMaximumResourceCapability(), conf);
    ClusterChecks.resourceAmounts(spec, offer.getMaximumResourceCapability());
  }

  private GetNewApplicationResponse newApplication() throws IOException {
    return manager.call(rm -> rm.getNewApplication(GetNewApplicationRequest.newInstance()));
  }

  @Override
  public Submission prepare(@Nullable RunRecord run) throws IOException {
    return prepare(run == null ? backend : backendOf(run), run);
  }

  @Override
  public Submission prepareLike(RunRecord earlier) throws IOException {
    return prepare(backendOf(earlier), null);
  }

  @Override
  public Optional<String> defaultQueue() {
    return Optional.of(ApplicationPlan.defaultQueue(conf)).filter(queue -> !queue.isEmpty());
  }

  Submission prepare(YarnBackend chosen, @Nullable RunRecord run) throws IOException {
    ApplicationId spare = spareId.getAndSet(null);
    ApplicationId id = spare != null ? spare : newApplication().getApplicationId();
    List<ShippedFile> engine =
        run == null ? engineFiles.stage(chosen) : engineFiles.stageAgain(chosen, run);
    return new Submission(id.toString(), chosen.name(), engine, address);
  }

  /** Returns the backend that has the run so far, else this launcher's: either can carry it on. */
  private YarnBackend backendOf(RunRecord run) {
    return find(other -> other.name().equals(run.submission().backend)).orElse(backend);
  }

  private Optional<YarnBackend> find(Predicate<YarnBackend> wanted) {
    if (wanted.test(backend)) {
      return Optional.of(backend);
    }
    for (Backend other : ServiceLoader.load(Backend.class, backend.getClass().getClassLoader())) {
      if (other instanceof YarnBackend && wanted.test((YarnBackend) other)) {
        return Optional.of((YarnBackend) other);
      }
    }
    return Optional.empty();
  }

  @Override
  public synchronized Optional<PoolPlatform> pools() {
    if (!poolsSought) {
      pools =
          find(YarnBackend::hasPools)
              .map(found ->
                  new YarnPools(this, found, backend.hasPools(), conf, engineFiles, manager));
      poolsSought = true;
    }
    return pools;
  }

  @Override
  public void submit(Journal journal, AppSpec given) throws IOException, InterruptedException {
    submit(journal.known(), given, backendOf(journal.known()));
  }

  void submit(Workload run, AppSpec given, YarnBackend chosen)
      throws IOException, InterruptedException {
    ApplicationSubmissionContext context;
    try {
      context = describer.describe(run, given, chosen);

    } catch (FileNotFoundException e) {
      stager.release(run.submission().application);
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
  public Map<String, DispatchReport> live() throws IOException {
    return ApplicationReports.byId(manager.live(ResourceManagerClient.TAG));
  }

  @Override
  public Map<String, DispatchReport> poll(Collection<String> wanted) throws IOException {
    return share == null ? live() : share.poll(wanted);
  }

  @Override
  public DispatchReport report(String application) throws IOException {
    return manager
        .find(ApplicationId.fromString(application))
        .map(ApplicationReports::of)
        .orElse(
            new DispatchReport(
                DispatchReport.Phase.UNKNOWN,
                "the ResourceManager no longer knows " + application));
  }

  @Override
  public ContainerExit exitOf(Claim claim, DispatchReport report) {
    return manager
        .exitOf(ContainerId.fromString(claim.entry.container()))
        .orElse(
            ContainerExit.lost(report.phase == DispatchReport.Phase.UNKNOWN ? report.detail : ""));
  }

  @Override
  public Optional<String> pageOf(String application) {
    // A standby ResourceManager leads on to the active one.
    return ResourceManagerWeb.addresses(conf).values().stream()
        .findFirst()
        .filter(web -> address.equals(ClusterAddress.of(conf)))
        .map(web -> WebAppUtils.getHttpSchemePrefix(conf) + web + "/cluster/app/" + application);
  }

  @Override
  public void kill(String application) throws IOException {
    manager.kill(ApplicationId.fromString(application), "yarnapp stopped the run");
  }

  @Override
  public void stopChildren(RunRecord run, Claim attempt) {
    manager.killChildren(run, attempt);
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
