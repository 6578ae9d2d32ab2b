package io.yarnapp.hadoop.container;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.hadoop.security.DelegationTokens;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * Deals, in a container, with the end of its tokens. With a shipped keytab it fetches new ones in
 * time. Otherwise it says when the program must stop, so that the outcome can still be stored.
 */
final class TokenRefresher {
  /** The program's tokens, in the container's folder. */
  static final String PROGRAM_FILE = "program.tokens";

  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();

  private final UserFolder home;

  /** How far the clock that the tokens' dates come from is ahead of this node's. */
  private volatile long skew;

  /** Null if there are no tokens that end. */
  private volatile @Nullable TokenLifetime lifetime;

  TokenRefresher(Configuration conf, UserFolder home) throws IOException {
    this.home = home;
    String service = ClusterConf.isSecure(conf) ? home.fs.getCanonicalServiceName() : null;
    Token<?> token = service == null ? null : user.getCredentials().getToken(new Text(service));
    Object identifier = token == null ? null : token.decodeIdentifier();
    if (identifier instanceof AbstractDelegationTokenIdentifier) {
      AbstractDelegationTokenIdentifier dates = (AbstractDelegationTokenIdentifier) identifier;
      lifetime =
          new TokenLifetime(
              dates.getIssueDate(),
              dates.getMaxDate(),
              conf.getLong(
                  "dfs.namenode.delegation.token.renew-interval", Duration.ofDays(1).toMillis()));
    }
  }

  /** Starts to look after the tokens, for the file systems and with the keytab of this run. */
  void keepFor(Workload run) {
    if (lifetime != null) {
      refreshIfDue(run);
      Threads.spawn("tokens", () -> keep(run));
    }
  }

  static boolean isRejection(IOException error) {
    return (error instanceof RemoteException
            ? ((RemoteException) error).unwrapRemoteException()
            : error)
        instanceof SecretManager.InvalidToken;
  }

  /** Returns this node's time of day at which the program has to be stopped, as things stand. */
  long deadline(Duration gracePeriod) {
    TokenLifetime now = lifetime;
    return now == null ? Long.MAX_VALUE : now.deadline(gracePeriod) - skew;
  }

  /** Returns the share of their lifetime that the tokens have spent; 0 if they do not end. */
  double age() {
    TokenLifetime now = lifetime;
    return now == null ? 0 : now.spent(serverTime());
  }

  synchronized void writeProgramFile() throws IOException {
    Path file = Paths.get(PROGRAM_FILE).toAbsolutePath();
    // A temporary file is its owner's alone.
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), PROGRAM_FILE, "");
    Files.move(
        Files.write(
            draft, DelegationTokens.bytes(DelegationTokens.delegable(user.getCredentials()))),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }

  private TokenLifetime lifetime() {
    return requireNonNull(lifetime);
  }

  private void keep(Workload run) {
    for (int rejections = 0;
        rejections < 2 && serverTime() < lifetime().ends;
        rejections = isRejected() ? rejections + 1 : 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(lifetime().period() / 10));
      compareClocks(run);
      refreshIfDue(run);
    }
    // The record is out of reach for good. YARN stops the program, and a client ends the run.
    System.err.println("yarnapp: Hadoop's delegation tokens have expired or been cancelled");
    Runtime.getRuntime().halt(1);
  }

  private long serverTime() {
    return System.currentTimeMillis() + skew;
  }

  private void compareClocks(Workload run) {
    try {
      if (skew == 0) {
        long before = System.currentTimeMillis();
        skew = home.store.now(run.folder()) - before;
      }
    } catch (IOException e) {
      Log.recovered("Cannot read the NameNode's clock for now", e);
    }
  }

  private boolean isRejected() {
    try {
      home.fs.exists(home.root);
      return false;
    } catch (IOException e) {
      return isRejection(e);
    }
  }

  private void refreshIfDue(Workload run) {
    long now = serverTime();
    if (!run.secretNames().keytab || !lifetime().isRefreshDue(now)) {
      return;
    }
    try {
      // With all of Hadoop's defaults, which also say what principal a NameNode may have.
      Configuration conf = ClusterConf.shipped();
      UserGroupInformation owner = RunSecrets.logIn(user.getCredentials(), conf);
      user.addCredentials(
          HadoopUsers.as(
              owner,
              () -> {
                try (UserFolder own = UserFolder.ofShipped(conf);
                    ResourceManagerClient manager = new ResourceManagerClient(conf)) {
                  return DelegationTokens.refresh(run, conf, own, manager);
                }
              }));
      writeProgramFile();
      lifetime = lifetime().refreshedAt(now);
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot fetch new tokens; trying again", e);
    }
  }
}
