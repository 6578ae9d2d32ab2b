package io.yarnapp.hadoop;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;

/**
 * Deals, in a container, with the maximum lifetime of its tokens. With a shipped keytab it fetches
 * new ones in time. Without one it says when the program must stop, so that the outcome can still
 * be stored.
 */
final class TokenKeeper {
  /** The program's tokens, in the container's folder. */
  static final String PROGRAM_FILE = "program.tokens";

  private static final long STORING_MILLIS = 60_000;
  private static final long MAX_PERIOD_MILLIS = 3_600_000;

  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Configuration conf;
  private final Journal journal;
  private volatile long issued;
  private volatile long ends = Long.MAX_VALUE;
  private final boolean refreshing = Secrets.haveKeytab();

  TokenKeeper(Configuration conf, Home home, Journal journal) throws IOException {
    this.conf = conf;
    this.journal = journal;
    String service = Login.isSecure(conf) ? home.fs.getCanonicalServiceName() : null;
    Token<?> token = service == null ? null : user.getCredentials().getToken(new Text(service));
    Object identifier = token == null ? null : token.decodeIdentifier();
    if (identifier instanceof AbstractDelegationTokenIdentifier) {
      issued = ((AbstractDelegationTokenIdentifier) identifier).getIssueDate();
      ends = ((AbstractDelegationTokenIdentifier) identifier).getMaxDate();
      Threads.named("tokens").newThread(this::keep).start();
    }
  }

  /** Returns the time of day at which the program has to be stopped. */
  long lastMoment() {
    return refreshing || ends == Long.MAX_VALUE
        ? Long.MAX_VALUE
        : ends
            - Math.min(
                journal.known().spec.gracePeriod().toMillis() + STORING_MILLIS,
                (ends - issued) / 3);
  }

  boolean isRefreshing() {
    return refreshing;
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

  private void keep() {
    long lifetime = ends - issued;
    // Nobody renews the tokens that are fetched here, so they last for one renewal interval.
    long period =
        Math.min(
            MAX_PERIOD_MILLIS,
            Math.min(
                    lifetime,
                    conf.getLong("dfs.namenode.delegation.token.renew-interval", Long.MAX_VALUE))
                / 3);
    for (long now; (now = System.currentTimeMillis()) < ends; ) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(Math.min(period / 10, ends - now)));
      now = System.currentTimeMillis();
      if (refreshing && now >= issued + period && refresh()) {
        issued = now;
        ends = now + lifetime;
      }
    }
    // The record is out of reach for good. YARN stops the program, and a client ends the run.
    System.err.println("yarnapp: Hadoop's delegation tokens have passed their maximum lifetime");
    Runtime.getRuntime().halt(1);
  }

  private boolean refresh() {
    try {
      UserGroupInformation owner = Secrets.logIn(user.getCredentials(), conf);
      user.addCredentials(
          Users.as(
              owner,
              () -> {
                try (Home home = new Home(conf);
                    ResourceManager manager = new ResourceManager(conf)) {
                  Credentials tokens = Tokens.ofFileSystems(journal.known(), conf, home);
                  try {
                    Tokens.addServices(conf, manager, tokens);
                  } catch (IOException e) {
                    Log.warn("The ResourceManager's token stays as it is for now", e);
                  }
                  return tokens;
                }
              }));
      writeProgramFile();
      return true;
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot fetch new tokens; trying again", e);
      return false;
    }
  }
}
