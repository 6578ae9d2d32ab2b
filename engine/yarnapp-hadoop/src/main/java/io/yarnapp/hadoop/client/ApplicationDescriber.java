package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.hadoop.security.DelegationTokens;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.security.TokenContext;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;

/** Describes a run's latest application to YARN, as the run's launch has fixed it. */
final class ApplicationDescriber {
  private final ClusterSession session;
  private final ResourceManagerClient manager;
  private final EngineFiles engineFiles;
  private final NamedNodes nodes;
  private final YarnStager stager;

  ApplicationDescriber(
      ClusterSession session,
      ResourceManagerClient manager,
      EngineFiles engineFiles,
      YarnStager stager) {
    this.stager = stager;
    this.session = session;
    this.manager = manager;
    this.engineFiles = engineFiles;
    this.nodes = new NamedNodes(manager, Ticker.SYSTEM);
  }

  /** Does all but the sending: fetches tokens and writes the backend's staging. */
  ApplicationSubmissionContext describe(Workload run, AppSpec given, YarnBackend backend)
      throws IOException {
    new FileCache(session.home.store).protect();
    if (!ClusterChecks.knowsResourceTypes(run.spec())) {
      ClusterChecks.resourceTypes(run.spec(), manager);
    }
    Configuration other = engineFiles.otherConfOf(run).orElse(null);
    return HadoopUsers.as(
        session.user,
        session.conf,
        () -> {
          if (other == null) {
            return describe(run, given, backend, session.conf, session.home);
          }
          SecretValues.of(run, given).settings.forEach(other::set);
          try (UserFolder home = UserFolder.ofShipped(other, session.user)) {
            return describe(run, given, backend, other, home);
          }
        });
  }

  private ApplicationSubmissionContext describe(
      Workload run, AppSpec given, YarnBackend backend, Configuration conf, UserFolder home)
      throws IOException, InterruptedException {
    DelegationTokens tokens =
        DelegationTokens.fetch(new TokenContext(run, conf, home, manager, false));
    if (tokens.needCancelling() && run instanceof RunRecord) {
      stager.onRelease(
          run.submission().application, () -> cancelUnlessJobsGoOn((RunRecord) run, tokens));
    }
    Credentials credentials = new Credentials(tokens.all);
    RunSecrets.add(run, given, conf, session.user, credentials);
    ApplicationPlan application =
        new ApplicationPlan(
            run, new ContainerLayout(run.spec(), conf, backend.canShare(conf)), home, conf);
    return application.complete(backend.describe(application), credentials, nodes.next());
  }

  /** The jobs that a program has left running carry its tokens. */
  private void cancelUnlessJobsGoOn(RunRecord run, DelegationTokens tokens) {
    try {
      if (!manager.hasLiveChildren(run)) {
        tokens.cancel();
      }
    } catch (IOException | Refusal e) {
      Log.recovered("The tokens of " + run.id() + " stay until they expire", e);
    }
  }
}
