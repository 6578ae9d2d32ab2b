package io.yarnapp.hadoop.container;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.security.DelegationTokens;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.security.TokenContext;
import io.yarnapp.hadoop.security.TokenLifetime;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager;
import org.jspecify.annotations.Nullable;

/**
 * Deals, in a container, with the end of its tokens. With a shipped keytab it fetches new ones in
 * time. Otherwise it says when the program must stop, so that the outcome can still be stored.
 */
final class TokenRefresher {
  /** The program's tokens, in the container's folder. */
  static final String PROGRAM_FILE = "program.tokens";

  private final UserGroupInformation user;

  private final UserFolder home;

  /** How far the clock that the tokens' dates come from is ahead of this node's. */
  private volatile long skew;

  /** By provider. There are none unless the cluster is secure. */
  private final Map<String, TokenLifetime> lifetimes;

  /** Held for a refresh, which may take long. */
  private final Object refreshing = new Object();

  private volatile @Nullable Workload workload;

  /** A master has neither the clients of other services nor a need for their tokens. */
  private volatile boolean hasPrograms;

  TokenRefresher(UserFolder home) {
    this.home = home;
    user = home.user;
    lifetimes = new ConcurrentHashMap<>(TokenLifetime.allIn(user.getCredentials()));
  }

  /** Starts to look after the tokens, for the file systems and with the keytab of this run. */
  void keepFor(Workload run) {
    if (!lifetimes.isEmpty()) {
      workload = run;
      refreshIfDue(run);
      Threads.spawn("tokens", () -> keep(run));
    }
  }

  /** From now on also looks after the tokens that only programs need. */
  void servePrograms() {
    hasPrograms = true;
    Optional.ofNullable(workload).ifPresent(this::refreshIfDue);
  }

  static boolean isRejection(IOException error) {
    return (error instanceof RemoteException
            ? ((RemoteException) error).unwrapRemoteException()
            : error)
        instanceof SecretManager.InvalidToken;
  }

  /** Returns this node's time of day at which the program has to be stopped, as things stand. */
  long deadline(Duration gracePeriod) {
    return lifetimes.values().stream()
        .mapToLong(lifetime -> lifetime.deadline(gracePeriod) - skew)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** Returns the share of their lifetime that the tokens have spent; 0 if they do not end. */
  double age() {
    return lifetimes.values().stream()
        .mapToDouble(lifetime -> lifetime.spent(serverTime()))
        .max()
        .orElse(0);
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

  private boolean canReachRecord() {
    TokenLifetime lifetime = lifetimes.get(DelegationTokens.OF_RECORD);
    return lifetime == null || serverTime() < lifetime.ends;
  }

  private void keep(Workload run) {
    for (int rejections = 0;
        rejections < 2 && canReachRecord();
        rejections = isRejected() ? rejections + 1 : 0) {
      LockSupport.parkNanos(
          MILLISECONDS.toNanos(
              lifetimes.values().stream().mapToLong(TokenLifetime::period).min().getAsLong() / 10));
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
    if (!run.secretNames().keytab) {
      return;
    }
    synchronized (refreshing) {
      List<String> due = DelegationTokens.usualProviders();
      due.addAll(hasPrograms ? run.spec().tokens() : Collections.emptySet());

      due.removeIf(provider -> !isDue(provider));
      try {
        if (!due.isEmpty()) {
          refresh(run, due);
        }
      } catch (IOException | RuntimeException e) {
        Log.warn("Cannot fetch new tokens; trying again", e);
      }
    }
  }

  /** Tokens that bound no run are replaced with the record's. */
  private boolean isDue(String provider) {
    TokenLifetime lifetime =
        lifetimes.getOrDefault(provider, lifetimes.get(DelegationTokens.OF_RECORD));
    return lifetime != null && lifetime.isRefreshDue(serverTime());
  }

  private void refresh(Workload run, List<String> providers) throws IOException {
    // With all of Hadoop's defaults, which also say what principal a NameNode may have.
    Configuration conf = ClusterConf.shipped();
    UserGroupInformation owner = RunSecrets.logIn(user.getCredentials(), conf);
    try (UserFolder own = UserFolder.ofShipped(conf, owner);
        ResourceManagerClient manager = new ResourceManagerClient(conf, owner)) {
      for (String provider : providers) {
        try {
          long now = serverTime();
          Credentials fresh =
              DelegationTokens.refresh(provider, new TokenContext(run, conf, own, manager, true));
          Optional.ofNullable(lifetimes.get(provider))
              .ifPresent(lifetime -> lifetime.refreshedAt(now).addTo(fresh, provider));
          user.addCredentials(fresh);
          // In MapReduce's master, threads that have not inherited the user act as this one.
          UserGroupInformation.getLoginUser().addCredentials(fresh);
          writeProgramFile();
          lifetimes.putAll(TokenLifetime.allIn(fresh));
        } catch (IOException | RuntimeException e) {
          Log.warn("Cannot replace the token \"" + provider + "\"; trying again", e);
        }
      }
    }
  }
}
