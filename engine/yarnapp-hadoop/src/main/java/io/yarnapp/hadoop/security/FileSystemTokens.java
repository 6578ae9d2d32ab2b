package io.yarnapp.hadoop.security;

import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.storage.UserFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The tokens of each file system that a run uses, and of their KMS. */
final class FileSystemTokens implements TokenProvider {
  static final String NAME = "hdfs";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void fetch(TokenRequest request) throws IOException {
    TokenContext context = request.context;
    for (Map.Entry<String, Opener> location :
        locations(context.run, context.conf, context.home).entrySet()) {
      try {
        add(location.getValue().open(), context, request.tokens);
      } catch (IOException e) {
        if (!context.refreshing || location.getKey().equals(context.home.root.toString())) {
          throw new IOException(
              "cannot get a token for " + location.getKey() + ": " + Texts.cause(e), e);
        }
        Log.warn("The token for " + location.getKey() + " stays as it is for now", e);
      }
    }
    for (Token<?> token : request.tokens.getAllTokens()) {
      bound(request, token);
    }
  }

  static void bound(TokenRequest request, Token<?> token) throws IOException {
    request.boundByMaxDate(token, "dfs.namenode.delegation.token.renew-interval");
  }

  private static void add(FileSystem fs, TokenContext context, Credentials tokens)
      throws IOException {
    // The ResourceManager rejects an application with a token that it should renew and cannot.
    boolean unrenewable =
        context
            .conf
            .getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES_TOKEN_RENEWAL_EXCLUDE)
            .contains(fs.getUri().getHost());
    fs.addDelegationTokens(unrenewable ? "" : context.renewer(), tokens);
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
        .map(FileSystemTokens::rootOf)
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
