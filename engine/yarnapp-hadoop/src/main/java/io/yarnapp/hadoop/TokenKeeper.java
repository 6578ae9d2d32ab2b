package io.yarnapp.hadoop;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunIds;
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

/**
 * Deals, in a container, with the end of its tokens. With a shipped keytab it fetches new ones in
 * time. Otherwise it says when the program must stop, so that the outcome can still be stored.
 */
final class TokenKeeper {
  /** The program's tokens, in the container's folder. */
  static final String PROGRAM_FILE = "program.tokens";

  private static final long STORING_MILLIS = 60_000;
  private static final long MAX_PERIOD_MILLIS = 3_600_000;

  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();

  private final Home home;
  private final Journal journal;

  /** How long a token lasts that is fetched here: nobody renews it. */
  private long unrenewed;

  /** How far the clock that the tokens' dates come from is ahead of this node's. */
  private volatile long skew;

  private volatile long issued;
  private volatile long ends = Long.MAX_VALUE;

  TokenKeeper(Configuration conf, Home home, Journal journal) throws IOException {

    this.home = home;
    this.journal = journal;
    String service = Login.isSecure(conf) ? home.fs.getCanonicalServiceName() : null;
    Token<?> token = service == null ? null : user.getCredentials().getToken(new Text(service));
    Object identifier = token == null ? null : token.decodeIdentifier();
    if (identifier instanceof AbstractDelegationTokenIdentifier) {
      issued = ((AbstractDelegationTokenIdentifier) identifier).getIssueDate();
      ends = ((AbstractDelegationTokenIdentifier) identifier).getMaxDate();
      unrenewed =
          Math.min(
              ends - issued,
              conf.getLong(
                  "dfs.namenode.delegation.token.renew-interval", Duration.ofDays(1).toMillis()));
      refreshIfDue();
      Threads.spawn("tokens", this::keep);
    }
  }

  static boolean isRejection(IOException error) {
    return (error instanceof RemoteException
            ? ((RemoteException) error).unwrapRemoteException()
            : error)
        instanceof SecretManager.InvalidToken;
  }

  /** Returns this node's time of day at which the program has to be stopped, as things stand. */
  long lastMoment() {
    return ends == Long.MAX_VALUE
        ? ends
        : ends
            - skew
            - Math.min(
                journal.known().spec.gracePeriod().toMillis() + STORING_MILLIS,
                (ends - issued) / 3);
  }

  synchronized void writeProgramFile() throws IOException {
    Path file = Paths.get(PROGRAM_FILE).toAbsolutePath();
    // A temporary file is its owner's alone.
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), PROGRAM_FILE, "");
    Files.move(
        Files.write(draft, Tokens.bytes(Tokens.delegable(user.getCredentials()))),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }

  private long period() {
    return Math.min(MAX_PERIOD_MILLIS, unrenewed / 4);
  }

  private void keep() {
    for (int rejections = 0;
        rejections < 2 && serverTime() < ends;
        rejections = isRejected() ? rejections + 1 : 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(period() / 10));
      compareClocks();
      refreshIfDue();
    }
    // The record is out of reach for good. YARN stops the program, and a client ends the run.
    System.err.println("yarnapp: Hadoop's delegation tokens have expired or been cancelled");
    Runtime.getRuntime().halt(1);
  }

  private long serverTime() {
    return System.currentTimeMillis() + skew;
  }

  private void compareClocks() {
    try {
      if (skew == 0) {
        long before = System.currentTimeMillis();
        skew = home.store.now(RunIds.folder(journal.known().id)) - before;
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

  private void refreshIfDue() {
    long now = serverTime();
    if (!journal.known().keytab || now < issued + period()) {
      return;
    }
    try {
      // With all of Hadoop's defaults, which also say what principal a NameNode may have.
      Configuration conf = ClusterConf.shipped();
      UserGroupInformation owner = Secrets.logIn(user.getCredentials(), conf);
      user.addCredentials(
          Users.as(
              owner,
              () -> {
                try (Home own = Home.ofContainer(conf);
                    ResourceManager manager = new ResourceManager(conf)) {
                  return Tokens.refresh(journal.known(), conf, own, manager);
                }
              }));
      writeProgramFile();
      ends = now + unrenewed;
      issued = now;
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot fetch new tokens; trying again", e);
    }
  }
}
