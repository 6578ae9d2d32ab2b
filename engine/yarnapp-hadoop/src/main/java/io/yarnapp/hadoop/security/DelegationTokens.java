package io.yarnapp.hadoop.security;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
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
public final class DelegationTokens {
  private DelegationTokens() {}

  /** Returns new tokens, which no other run shares. A bearer of tokens can only pass its own on. */
  public static Credentials fetch(
      Workload run, Configuration conf, UserFolder home, ResourceManagerClient manager)
      throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    if (!ClusterConf.isSecure(conf)) {
      return new Credentials();
    }
    if (!Login.hasTicket(user)) {
      return delegable(user.getCredentials());
    }
    Credentials tokens = new Credentials();
    for (Map.Entry<String, Opener> location : locations(run, conf, home).entrySet()) {
      try {
        addFileSystem(location.getValue().open(), conf, tokens);
      } catch (IOException e) {
        throw new IOException(
            "cannot get a token for " + location.getKey() + ": " + Texts.cause(e), e);
      }
    }
    HistoryToken.reserve(conf, tokens);
    addServices(conf, manager, tokens);
    return tokens;
  }

  /** Returns all the new tokens that can be had now, as long as the record's is among them. */
  public static Credentials refresh(
      Workload run, Configuration conf, UserFolder home, ResourceManagerClient manager)
      throws IOException {
    Credentials tokens = new Credentials();
    addFileSystem(home.fs, conf, tokens);
    for (Map.Entry<String, Opener> location : locations(run, conf, home).entrySet()) {
      try {
        addFileSystem(location.getValue().open(), conf, tokens);
      } catch (IOException e) {
        Log.warn("The token for " + location.getKey() + " stays as it is for now", e);
      }
    }
    try {
      addServices(conf, manager, tokens);
    } catch (IOException e) {
      Log.warn("The ResourceManager's token stays as it is for now", e);
    }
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

  private static void addFileSystem(FileSystem fs, Configuration conf, Credentials tokens)
      throws IOException {
    // The ResourceManager rejects an application with a token that it should renew and cannot.
    boolean unrenewable =
        conf.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES_TOKEN_RENEWAL_EXCLUDE)
            .contains(fs.getUri().getHost());
    fs.addDelegationTokens(unrenewable ? "" : renewer(conf), tokens);
  }

  private static void addServices(
      Configuration conf, ResourceManagerClient manager, Credentials tokens) throws IOException {
    String renewer = renewer(conf);
    Text service = ClientRMProxy.getRMDelegationTokenService(conf);
    tokens.addToken(
        service,
        ConverterUtils.convertFromYarn(
            manager.call(rm ->
                rm.getDelegationToken(GetDelegationTokenRequest.newInstance(renewer))
                    .getRMDelegationToken()),
            service));
    HistoryToken.add(conf, tokens);
  }

  /** Leaves out secrets, and tokens with which the bearer could pass for a master or a task. */
  public static Credentials delegable(Credentials all) {
    Credentials kept = new Credentials();
    all.getTokenMap()
        .forEach((alias, token) -> {
          if (!token.getKind().toString().matches("YARN_AM_RM_TOKEN|mapreduce\\.job")) {
            kept.addToken(alias, token);
          }
        });
    return kept;
  }

  /** Returns the form of a token file, which is also that of a container's launch. */
  public static byte[] bytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  /**
   * Returns each file system that the run uses, by its root. A mount table gives tokens for all
   * that it mounts.
   */
  private static Map<String, Opener> locations(Workload run, Configuration conf, UserFolder home) {
    List<String> named = new ArrayList<>(run.spec().fileSystems());
    named.add("/");
    named.addAll(conf.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES));
    named.add(conf.getTrimmed(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR, "/"));
    if (conf.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      named.add(conf.getTrimmed(YarnConfiguration.NM_REMOTE_APP_LOG_DIR, "/"));
    }
    Map<String, Opener> used = new LinkedHashMap<>();
    used.put(home.root.toString(), () -> home.fs);
    named.stream()
        .map(DelegationTokens::rootOf)
        .forEach(root -> used.putIfAbsent(root.toString(), () -> home.files.view(root)));
    Stream.concat(run.shippedFiles().stream(), run.submission().engine.stream())
        .map(file -> rootOf(file.location))
        .forEach(root -> used.putIfAbsent(root.toString(), () -> home.files.client(root)));
    return used;
  }

  private static Path rootOf(String location) {
    return new Path(new Path(location).toUri().resolve("/"));
  }

  private interface Opener {
    FileSystem open() throws IOException;
  }
}
