package io.yarnapp.hadoop;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** One user's login and clients on one cluster. Opening it makes no call to the cluster. */
final class Session implements AutoCloseable {
  final Configuration conf;
  final UserGroupInformation user;
  final Home home;
  final ResourceManager manager;
  private final Login login;

  Session(Configuration conf) throws IOException {
    this.conf = conf;
    login = new Login(conf);
    user = login.user;
    try {
      manager = new ResourceManager(conf, user);
      home = Users.as(user, () -> Home.ofClient(conf));
    } catch (IOException | RuntimeException e) {
      login.close();
      throw e;
    }
  }

  @Override
  public void close() {
    manager.close();
    home.close();
    login.close();
  }
}
