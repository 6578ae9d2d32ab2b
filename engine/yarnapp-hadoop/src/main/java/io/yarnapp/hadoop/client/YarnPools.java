package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.dispatch.PoolPlatform;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import io.yarnapp.hadoop.yarn.ResourceManagerWeb;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.jspecify.annotations.Nullable;

/** Pools on YARN. Each is checked, staged and submitted as a run's own application is. */
final class YarnPools implements PoolPlatform {
  private final YarnDispatcher applications;
  private final YarnBackend backend;
  private final boolean launchersOwn;
  private final Configuration conf;
  private final EngineFiles engineFiles;
  private final ResourceManagerClient manager;

  YarnPools(
      YarnDispatcher applications,
      YarnBackend backend,
      boolean launchersOwn,
      Configuration conf,
      EngineFiles engineFiles,
      ResourceManagerClient manager) {
    this.applications = applications;
    this.backend = backend;
    this.launchersOwn = launchersOwn;
    this.conf = conf;
    this.engineFiles = engineFiles;
    this.manager = manager;
  }

  @Override
  public boolean takesNewRuns() {
    return launchersOwn;
  }

  @Override
  public void check(AppSpec run) throws IOException {
    applications.checkLaunch(run);
  }

  /** Every application has the default file system's token. */
  @Override
  public Set<String> fileSystemsOf(AppSpec run) {
    if (!ClusterConf.isSecure(conf)) {
      return new TreeSet<>();
    }
    Stream<String> shipped =
        Stream.of(
                run.jars(),
                run.files().values(),
                run.archives().values(),
                Collections.singleton(run.executableJar().orElse("")))
            .flatMap(Collection::stream)
            .filter(SpecFiles::isRemote);
    String usual = FileSystem.getDefaultUri(conf).getAuthority();
    return Stream.concat(run.fileSystems().stream(), shipped)
        .map(location -> new org.apache.hadoop.fs.Path(location).toUri())
        .filter(uri -> uri.getAuthority() != null && !uri.getAuthority().equals(usual))
        .map(uri -> uri.getScheme() + "://" + uri.getAuthority())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public Set<String> tokensOf(AppSpec run) {
    return ClusterConf.isSecure(conf) ? run.tokens() : Collections.emptySet();
  }

  @Override
  public String edition(@Nullable RunRecord resubmitted) throws IOException {
    return engineFiles.edition(backend, resubmitted);
  }

  @Override
  public Submission prepare(AppSpec pool, @Nullable RunRecord resubmitted) throws IOException {
    applications.checkApplication(pool, backend);
    return applications.prepare(backend, resubmitted);
  }

  @Override
  public void submit(PoolDefinition pool, AppSpec given) throws IOException, InterruptedException {
    applications.submit(pool, given, backend);
  }

  @Override
  public Size memoryOf(String application) throws IOException {
    // YARN gives -1 for an application that has no attempt yet.
    return Size.ofMebibytes(
        Math.max(
            0,
            manager
                .find(ApplicationId.fromString(application))
                .map(report ->
                    report.getApplicationResourceUsageReport().getUsedResources().getMemorySize())
                .orElse(0L)));
  }

  @Override
  public Optional<String> hintRoute() {
    return ResourceManagerWeb.hintRoute(conf);
  }
}
