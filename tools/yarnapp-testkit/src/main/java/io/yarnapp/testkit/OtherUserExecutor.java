package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.DefaultContainerExecutor;

/**
 * Runs in the NodeManager in place of LinuxContainerExecutor, whose native program is not
 * published. It gives a container the owner, permissions and mask that that program would.
 */
final class OtherUserExecutor extends DefaultContainerExecutor {
  /** Other containers' files come and go meanwhile, so errors do not count. */
  private static final String HAND_OVER =
      "find \"$0\" \"$1\"/* ! -uid $2 -exec chown -h $2:$3 {} +;"
          + " chmod 2750 \"$0\" \"$0/appcache\" \"$0\"/appcache/* \"$4\" \"$1\"/* \"$1\"/*/*; chmod 710 \"$0/filecache\"; true";

  @Override
  protected synchronized String[] getRunCommand(
      String wrapper,
      String container,
      String user,
      Path pidFile,
      Configuration conf,
      Resource size) {
    File session = new File(wrapper.replaceFirst("\\.sh$", "_session.sh"));
    try {
      String script = org.apache.commons.io.FileUtils.readFileToString(session, UTF_8);
      org.apache.commons.io.FileUtils.write(
          session,
          script.replace(
              "exec setsid ",
              "umask 027; exec setsid " + String.join(" ", UnixAccounts.asContainer()) + " "),
          UTF_8);
      UnixAccounts.run(
          HAND_OVER,
          conf.get(YarnConfiguration.NM_LOCAL_DIRS) + "/usercache/" + user,
          conf.get(YarnConfiguration.NM_LOG_DIRS),
          "" + UnixAccounts.CONTAINERS,
          "" + UnixAccounts.DAEMONS,
          session.getParent());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return super.getRunCommand(wrapper, container, user, pidFile, conf, size);
  }
}
