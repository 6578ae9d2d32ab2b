package io.yarnapp.hadoop;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.record.RunRecord;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.GetDelegationTokenRequest;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.ConverterUtils;

/** Fetches the delegation tokens of one submission, as the current Hadoop user. */
final class Tokens {
  private Tokens() {}

  /** Returns new tokens, which no other run shares. A bearer of tokens can only pass its own on. */
  static Credentials fetch(RunRecord run, Configuration conf, Home home, ResourceManager manager)
      throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    if (!Login.isSecure(conf)) {
      return new Credentials();
    }
    if (!Login.hasTicket(user)) {
      return delegable(user.getCredentials());
    }
    Credentials tokens = ofFileSystems(run, conf, home);
    addServices(conf, manager, tokens);
    return tokens;
  }

  private static String renewer(Configuration conf) throws IOException {
    String renewer = YarnClientUtils.getRmPrincipal(conf);
    if (renewer == null || renewer.isEmpty()) {
      throw new Refusal(
          "the configuration lacks "
              + YarnConfiguration.RM_PRINCIPAL
              + ", who renews a run's tokens");
    }
    return renewer;
  }

  static Credentials ofFileSystems(RunRecord run, Configuration conf, Home home)
      throws IOException {
    String renewer = renewer(conf);
    Credentials tokens = new Credentials();
    Collection<String> unrenewable =
        conf.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES_TOKEN_RENEWAL_EXCLUDE);
    for (FileSystem fs : fileSystems(run, conf, home)) {
      // The ResourceManager rejects an application with a token that it should renew and cannot.
      fs.addDelegationTokens(unrenewable.contains(fs.getUri().getHost()) ? "" : renewer, tokens);
    }
    return tokens;
  }

  static void addServices(Configuration conf, ResourceManager manager, Credentials tokens)
      throws IOException {
    String renewer = renewer(conf);
    Text service = ClientRMProxy.getRMDelegationTokenService(conf);
    tokens.addToken(
        service,
        ConverterUtils.convertFromYarn(
            manager.call(
                rm ->
                    rm.getDelegationToken(GetDelegationTokenRequest.newInstance(renewer))
                        .getRMDelegationToken()),
            service));
    HistoryToken.add(conf, renewer, tokens);
  }

  /** Leaves out secrets, and tokens with which the bearer could pass for a master or a task. */
  static Credentials delegable(Credentials all) {
    Credentials kept = new Credentials();
    all.getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().toString().matches("YARN_AM_RM_TOKEN|mapreduce\\.job")) {
                kept.addToken(alias, token);
              }
            });
    return kept;
  }

  /** Returns the form of a token file, which is also that of a container's launch. */
  static byte[] bytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static Set<FileSystem> fileSystems(RunRecord run, Configuration conf, Home home)
      throws IOException {
    List<String> locations = new ArrayList<>(run.spec.fileSystems());
    Collections.addAll(locations, "/", home.root.toString());
    Stream.concat(run.shipments.stream(), run.submission().engine.stream())
        .forEach(file -> locations.add(file.location));
    locations.addAll(conf.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES));
    locations.add(conf.getTrimmed(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR, "/"));
    if (conf.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      locations.add(conf.getTrimmed(YarnConfiguration.NM_REMOTE_APP_LOG_DIR, "/"));
    }
    Set<FileSystem> all = new LinkedHashSet<>();
    for (String location : locations) {
      all.add(home.client(new org.apache.hadoop.fs.Path(location)));
    }
    return all;
  }
}
