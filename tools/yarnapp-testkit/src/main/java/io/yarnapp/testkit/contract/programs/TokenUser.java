package io.yarnapp.testkit.contract.programs;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Waits for the seconds given as its second argument, then writes a file and asks the
 * ResourceManager a question. Further arguments are locations that must exist.
 */
public final class TokenUser implements YarnApplication {
  @Override
  public void execute(String... args) throws Exception {
    Stage.enter(args);
    AppContext context = AppContext.current();
    Configuration conf = new YarnConfiguration();
    FileSystem hdfs = FileSystem.get(conf);
    context.result(
        "tokens",
        UserGroupInformation.getCurrentUser().getTokens().stream()
            .map(token -> token.getKind().toString())
            .sorted()
            .collect(joining(",")));
    SECONDS.sleep(Integer.parseInt(args[1]));
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(context.runId());
    hdfs.create(file).close();
    context.result("owner", hdfs.getFileStatus(file).getOwner());
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      context.result("nodes", String.valueOf(yarn.getNodeReports().size()));
    }
    for (int i = 2; i < args.length; i++) {
      org.apache.hadoop.fs.Path other = new org.apache.hadoop.fs.Path(args[i]);
      other.getFileSystem(conf).getFileStatus(other);
    }
  }
}
