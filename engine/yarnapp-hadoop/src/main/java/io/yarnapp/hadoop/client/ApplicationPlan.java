package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.security.ContainerAccess;
import io.yarnapp.hadoop.security.DelegationTokens;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.storage.StagingPaths;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerClassPath;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/** What a backend gets in order to describe one application to YARN. */
public final class ApplicationPlan {

  /**
   * A master that starts again costs instances that have not begun nothing. The site's own limit
   * holds too.
   */
  private static final int MASTER_ATTEMPTS = 10;

  public final Workload run;
  public final ApplicationId id;
  public final ContainerLayout layout;
  public final UserFolder home;

  /** The launcher's configuration. It is shared: copy it before any change. */
  public final Configuration conf;

  ApplicationPlan(Workload run, ContainerLayout layout, UserFolder home, Configuration conf) {
    this.run = run;
    this.id = ApplicationId.fromString(run.submission().application);
    this.layout = layout;
    this.home = home;
    this.conf = conf;
  }

  public boolean isPool() {
    return run instanceof PoolDefinition;
  }

  /** Returns the store's folder for files that the application needs only while it lives. */
  public String stagingFolder() {
    return StagingPaths.of(id.toString(), home.user);
  }

  /** Returns the spec's name, cut down to what is safe in YARN's pages, files and configuration. */
  public String name() {
    return Texts.start(run.spec().name(), 200)
        .replaceAll("[^\\p{L}\\p{N}\\p{M} _.,:/@+=#()\\[\\]-]", "_");
  }

  public String queue() {
    return queue(run.spec(), conf);
  }

  public static String queue(AppSpec spec, Configuration conf) {
    return spec.queue().orElse(defaultQueue(conf));
  }

  static String defaultQueue(Configuration conf) {
    return conf.getTrimmed(MRJobConfig.QUEUE_NAME, YarnConfiguration.DEFAULT_QUEUE_NAME);
  }

  /** Returns the tags. Inside another run's program, the configuration has that run's tag. */
  static Set<String> tags(AppSpec spec, Configuration conf) {
    Set<String> tags = new LinkedHashSet<>(spec.tags());
    tags.addAll(conf.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
    tags.add(ResourceManagerClient.TAG);
    return tags;
  }

  static int maxTags(Configuration conf) {
    return conf.getInt("yarn.resourcemanager.application.max-tags", 10);
  }

  /** Returns how many containers YARN should try. The journal is what prevents a second start. */
  public int containerAttempts() {
    return (run.spec().hasInstances() ? MASTER_ATTEMPTS : 2)
        + run.spec().restarts()
        + run.spec().retries();
  }

  /** Adds to a backend's description everything that is the same on both. */
  ApplicationSubmissionContext complete(
      ApplicationSubmissionContext context, Credentials credentials, Set<String> places)
      throws IOException {
    AppSpec spec = run.spec();
    context.setApplicationId(id);
    context.setApplicationName(name());
    context.setQueue(queue());
    Set<String> tags = tags(spec, conf);
    if (tags.size() < maxTags(conf)) {
      tags.add(isPool() ? "pool-" + spec.pool().get() : "run-" + run.id());
    }
    context.setApplicationTags(tags);
    context.setMaxAppAttempts(containerAttempts());
    if (isPool() || spec.hasInstances()) {
      // These can live for weeks, and only failures that follow each other closely should end them.
      context.setAttemptFailuresValidityInterval(Duration.ofMinutes(1).toMillis());
    }
    spec.priority().map(Priority::newInstance).ifPresent(context::setPriority);

    layout.applicationLabel().ifPresent(context::setNodeLabelExpression);
    context.setAMContainerResourceRequests(
        masterRequests(context.getAMContainerResourceRequests(), places));

    ContainerLaunchContext launch = context.getAMContainerSpec();
    Map<String, LocalResource> resources = new HashMap<>(launch.getLocalResources());
    resources.putAll(new ContainerLinks(run).resources(home, layout.shared()));
    launch.setLocalResources(resources);
    Map<String, String> environment = new HashMap<>(launch.getEnvironment());
    environment.putAll(ContainerCommands.environment(run, conf, layout.shared()));
    ContainerClassPath.addTo(
        environment, run.submission().backend + (layout.shared() ? "-shared" : "-master"));
    launch.setEnvironment(environment);
    launch.setTokens(ByteBuffer.wrap(DelegationTokens.bytes(credentials)));
    launch.setApplicationACLs(ContainerAccess.acls(spec));
    // Tokens that were passed on belong to another run.
    context.setCancelTokensWhenComplete(Login.hasTicket(home.user));
    context.setAMContainerSpec(launch);

    // No lifetime is set, even for a start timeout: it would replace the queue's, which no client
    // can look up.
    return context;
  }

  /**
   * Takes the backend's requests, the first for any node. They stand if the site has tied its
   * masters to some nodes.
   */
  private List<ResourceRequest> masterRequests(
      @Nullable List<ResourceRequest> given, Set<String> places) {
    List<ResourceRequest> requests = new ArrayList<>();
    if (given != null && given.size() > 1) {
      given.forEach(request ->
          requests.add(masterRequest(request.getResourceName(), request.getRelaxLocality())));
    } else {
      requests.add(masterRequest(ResourceRequest.ANY, true));
      places.forEach(place -> requests.add(masterRequest(place, true)));
    }
    layout.masterLabel().ifPresent(requests.get(0)::setNodeLabelExpression);
    return requests;
  }

  private ResourceRequest masterRequest(String place, boolean orElsewhere) {
    return ResourceRequest.newInstance(
        Priority.newInstance(0), place, layout.master(), 1, orElsewhere);
  }
}
