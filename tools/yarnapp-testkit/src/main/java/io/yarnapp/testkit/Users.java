package io.yarnapp.testkit;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The Hadoop users of one cluster. Without Kerberos a name is all that it takes. */
final class Users implements AutoCloseable {
  /** The user who started the cluster. Only this one may act for others. */
  static final String OWNER = System.getProperty("user.name");

  private final Path directory;
  private @Nullable Kdc kdc;

  Users(Path directory) {
    this.directory = directory;
  }

  void secure(Duration ticketLifetime, Configuration conf) throws IOException {
    kdc = new Kdc(directory, ticketLifetime);
    UserGroupInformation.setConfiguration(conf);
  }

  boolean isSecure() {
    return kdc != null;
  }

  void writeTicketCache(String user, Path file) throws IOException {
    if (kdc == null) {
      throw new IllegalStateException("This cluster has no KDC; use kerberos()");
    }
    kdc.writeTicketCache(user, file);
  }

  /** Returns the launcher settings with which this JVM acts as the user. */
  Map<String, String> settings(String user) throws IOException {
    Map<String, String> settings = new HashMap<>();
    if (kdc != null) {
      settings.put("yarnapp.principal", Kdc.principal(user));
      settings.put("yarnapp.keytab", kdc.keytab(user).toString());
    } else if (!user.equals(OWNER)) {
      settings.put("yarnapp.proxy.user", user);
    }
    return settings;
  }

  <T> T as(String user, PrivilegedExceptionAction<T> work) throws IOException {
    try {
      return (kdc != null ? kdc.login(user) : UserGroupInformation.createRemoteUser(user))
          .doAs(work);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while acting as " + user);
    }
  }

  DistributedFileSystem hdfs(String user, Configuration conf) throws IOException {
    return (DistributedFileSystem) as(user, () -> FileSystem.newInstance(conf));
  }

  @Override
  public void close() {
    if (kdc != null) {
      kdc.close();
    }
  }
}
