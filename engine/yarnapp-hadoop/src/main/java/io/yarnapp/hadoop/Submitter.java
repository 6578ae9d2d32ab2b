package io.yarnapp.hadoop;

import io.yarnapp.AppSpec;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;

/** Describes a run's latest application to YARN, as the run's launch has fixed it. */
final class Submitter {
  private final Session session;
  private final ResourceManager manager;
  private final EngineFiles engineFiles;

  Submitter(Session session, ResourceManager manager, EngineFiles engineFiles) {
    this.session = session;
    this.manager = manager;
    this.engineFiles = engineFiles;
  }

  /** Does all but the sending: fetches tokens and writes the backend's staging. */
  ApplicationSubmissionContext describe(Journal journal, AppSpec given, YarnBackend backend)
      throws IOException {
    RunRecord run = journal.known();
    new Cache(session.home.store).protect();
    if (!ClusterChecks.knowsResourceTypes(run.spec)) {
      ClusterChecks.resourceTypes(run.spec, manager);
    }
    Configuration other = engineFiles.otherConfOf(run).orElse(null);
    return Users.as(
        session.user,
        () -> {
          if (other == null) {
            return describe(journal, given, backend, session.conf, session.home);
          }
          SecretValues.of(run, given).settings.forEach(other::set);
          try (Home home = Home.ofClient(other)) {
            return describe(journal, given, backend, other, home);
          }
        });
  }

  private ApplicationSubmissionContext describe(
      Journal journal, AppSpec given, YarnBackend backend, Configuration conf, Home home)
      throws IOException, InterruptedException {
    RunRecord run = journal.known();
    Credentials credentials = Tokens.fetch(run, conf, home, manager);
    Secrets.add(run, given, conf, session.user, credentials);
    Application application =
        new Application(run, new Layout(run.spec, backend.canShare(conf)), home, conf);
    return application.complete(backend.describe(application), credentials, journal);
  }
}
