package io.yarnapp.hadoop.container;

import io.yarnapp.core.Fields;
import io.yarnapp.core.process.Reaper;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.security.DelegationTokens;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.SubmitterIdentity;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A container's {@link Reaper}, which reaches the record with the tokens that its supervisor had.
 */
public final class ContainerReaper {
  private ContainerReaper() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Reaper.reap(ContainerReaper::records);
  }

  private static Store records(Fields note) throws IOException {
    Configuration conf = ClusterConf.shipped(note.text("site"));
    Login.configureJvm(conf);
    Credentials tokens = new Credentials();
    tokens.readTokenStorageStream(
        new DataInputStream(
            new ByteArrayInputStream(Base64.getDecoder().decode(note.text("tokens")))));
    return UserFolder.ofShipped(conf, SubmitterIdentity.logIn(tokens)).store;
  }

  /**
   * Names files by their places in the node's cache, since the links to them go with the container.
   */
  static Reaper.Setup setup(Path container, List<String> hadoopClassPath, UserGroupInformation user)
      throws IOException {
    List<String> classPath = new ArrayList<>();
    classPath.add(container.resolve(ContainerLinks.RUNTIME).toRealPath().toString());
    for (String entry : hadoopClassPath) {
      File file = new File(entry);
      classPath.add(file.toPath().startsWith(container) ? file.getCanonicalPath() : entry);
    }
    Path site = container.resolve(ContainerLinks.SITE).toRealPath();

    return new Reaper.Setup(
        ContainerReaper.class,
        classPath,
        () ->
            new Fields()
                .put("site", site)
                .put(
                    "tokens",
                    Base64.getEncoder()
                        .encodeToString(
                            DelegationTokens.bytes(
                                DelegationTokens.delegable(user.getCredentials())))));
  }
}
