package io.yarnapp.hadoop.client;

import io.yarnapp.core.Refusal;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.storage.ClusterFiles;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.VersionInfo;

/** One user's login and clients on one cluster. Opening it makes no call to the cluster. */
public final class ClusterSession implements AutoCloseable {
  public final Configuration conf;
  public final UserGroupInformation user;
  public final UserFolder home;
  public final ResourceManagerClient manager;
  private final Login login;

  public ClusterSession(Configuration conf) throws IOException {
    this(conf, logIn(conf));
  }

  /** Opens another user's, on the strength of this one's login. */
  ClusterSession as(String name) throws IOException {
    return new ClusterSession(conf, new Login(login, name, conf));
  }

  private ClusterSession(Configuration conf, Login login) throws IOException {
    this.conf = conf;
    this.login = login;
    user = login.user;
    try {
      manager = new ResourceManagerClient(conf, user);
      home = UserFolder.ofClient(conf, user);
    } catch (IOException | RuntimeException e) {
      login.close();
      throw e;
    }
  }

  private static Login logIn(Configuration conf) throws IOException {
    try {
      return new Login(conf);
    } catch (UnsupportedOperationException e) {
      // Subject.getSubject throws it from Java 24 on.
      throw new Refusal(
          String.format(
              "Hadoop %s's client does not run on Java %s; set JAVA_HOME to Java 21 or earlier, or use the client of Hadoop 3.5",
              VersionInfo.getVersion(), System.getProperty("java.specification.version")),
          e);
    }
  }

  /** Returns what closes it, without a reference to its store. */
  Runnable closer() {
    ResourceManagerClient calls = manager;
    ClusterFiles files = home.files;
    Login own = login;
    return () -> {
      calls.close();
      files.close();
      own.close();
    };
  }

  @Override
  public void close() {
    closer().run();
  }
}
