package io.yarnapp.hadoop.client;

import io.yarnapp.core.CredentialNames;
import io.yarnapp.hadoop.ClusterConf;
import java.util.HashMap;
import java.util.Map;

/**
 * The credentials in a launcher's configuration. Commands that submit nothing never look for them.
 */
final class LauncherCredentials {
  final CredentialNames names;
  private final Map<String, String> configured;

  LauncherCredentials(ClusterSession session) {
    names = ClusterConf.credentialNames(session.conf);
    configured = names.among(ClusterConf.chosen(session.conf));
  }

  /** Returns those of the cluster's files, with the launcher's own over them. */
  Map<String, String> forRuns(Map<String, String> given) {
    Map<String, String> all = new HashMap<>(configured);
    all.putAll(given);
    return all;
  }
}
