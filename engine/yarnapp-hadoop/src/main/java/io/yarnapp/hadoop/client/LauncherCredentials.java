package io.yarnapp.hadoop.client;

import io.yarnapp.core.CredentialNames;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.security.Login;
import java.util.HashMap;
import java.util.Map;

/**
 * The credentials in a launcher's configuration. Commands that submit nothing never look for them.
 */
final class LauncherCredentials {
  final CredentialNames names;
  private final Map<String, String> configured;
  private final boolean proxy;

  LauncherCredentials(ClusterSession session) {
    names = ClusterConf.credentialNames(session.conf);
    configured = names.among(ClusterConf.chosen(session.conf));
    proxy = Login.isProxy(session.user, session.conf);
  }

  /** Returns those that a run gets. A scheduler's are not for the users on whose behalf it acts. */
  Map<String, String> forRuns(Map<String, String> given) {
    Map<String, String> all = new HashMap<>();
    if (!proxy) {
      all.putAll(configured);
      all.putAll(given);
    }
    return all;
  }
}
