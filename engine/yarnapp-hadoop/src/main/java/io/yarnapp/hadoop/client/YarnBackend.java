package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.client.Engine;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.startup.ClassPreloader;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.internal.Settings;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;

/** A backend that runs supervisors on YARN. It only says how its ApplicationMaster is started. */
public abstract class YarnBackend implements Backend {
  /**
   * Writes any staging files, and returns the application's type and its master's command and class
   * path. The engine adds the id, name, queue, sizes, shipped files and supervisor's environment.
   */
  protected abstract ApplicationSubmissionContext describe(ApplicationPlan application)
      throws IOException, InterruptedException;

  /** Throws a {@link Refusal} for a spec that YARN could honour but this backend cannot. */
  protected void check(AppSpec spec, ContainerLayout layout) {}

  /** Returns whether {@link #describe} also takes a pool, and instances that start together. */
  protected boolean hasPools() {
    return false;
  }

  /**
   * Returns false if the cluster's settings keep a program out of this backend's master's
   * container.
   */
  protected boolean canShare(Configuration conf) {
    return true;
  }

  @Override
  public final Launcher open(Map<String, String> settings) {
    Configuration conf = ClusterConf.load(settings);
    Settings.checkRoot(conf.getTrimmed(Settings.ROOT, ""));
    Map<String, String> all = new HashMap<>(settings);
    // An administrator may put yarnapp's own settings in the cluster's files.
    conf.getPropsWithPrefix("yarnapp.")
        .forEach((name, value) -> all.putIfAbsent("yarnapp." + name, value));
    try {
      if (ClassPreloader.finish()) {
        Login.configureJvm(conf);
      }
      ClusterSession session = new ClusterSession(conf);
      YarnStager stager = new YarnStager(session);
      return new Engine(session.home.store, stager, new YarnDispatcher(this, session, stager), all);
    } catch (IOException | Refusal | IllegalArgumentException e) {
      throw new YarnAppException(
          "Cannot open the " + name() + " backend: " + HadoopErrors.cause(e, conf), e);
    }
  }
}
