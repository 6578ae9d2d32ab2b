package io.yarnapp.hadoop.container;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.Master;
import io.yarnapp.core.pool.PoolFolder;
import io.yarnapp.core.pool.PoolHost;
import io.yarnapp.core.pool.RunMaster;
import io.yarnapp.core.pool.Wakeups;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.security.Login;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.startup.ResourceHidingLoader;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.hadoop.storage.StagingPaths;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import io.yarnapp.hadoop.yarn.ResourceManagerWeb;
import io.yarnapp.hadoop.yarn.SubmitterIdentity;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.jspecify.annotations.Nullable;

/**
 * What every JVM of yarnapp's in a container has, whichever run it serves: the launcher's
 * configuration, the clients of the cluster, and its tokens.
 */
public final class ContainerClients {
  private static @Nullable ContainerClients ofJvm;
  private static @Nullable UserGroupInformation jobsUser;

  /** The launcher's configuration over the node's. */
  public final Configuration conf;

  public final UserFolder home;
  public final ContainerId container =
      ContainerId.fromString(ContainerCommands.variable("CONTAINER_ID"));
  public final ResourceManagerClient manager;
  final TokenRefresher tokens;
  final SecretValues secrets;
  private @Nullable Journal ownRun;
  private @Nullable NodeHadoop nodeHadoop;

  private ContainerClients(Configuration conf, UserGroupInformation user) throws IOException {
    this.conf = conf;
    secrets = RunSecrets.read(user.getCredentials());
    secrets.settings.forEach(conf::set);
    home = UserFolder.ofShipped(conf, user);
    manager = new ResourceManagerClient(conf, user);
    tokens = new TokenRefresher(home);
  }

  /** For a main class of yarnapp's own: logs in as the submitter, and opens the clients. */
  public static ContainerClients logIn() throws IOException {
    Shortcut.reportFromNowOn();
    Configuration conf = shippedConf();
    ResourceHidingLoader.hideDefaultsFromThisThread();
    Login.configureJvm(conf);
    UserGroupInformation submitter =
        SubmitterIdentity.logIn(
            Credentials.readTokenStorageFile(
                new File(
                    ContainerCommands.variable(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION)),
                conf));
    return new ContainerClients(conf, submitter);
  }

  /** For a JVM that Hadoop has logged in: returns the clients, opened once for all callers. */
  public static synchronized ContainerClients ofThisJvm() throws IOException {
    if (ofJvm == null) {
      Shortcut.reportFromNowOn();
      ofJvm = new ContainerClients(shippedConf(), user());
    }
    return ofJvm;
  }

  /**
   * Returns whom MapReduce has logged in. The first call must come from the thread on which it has
   * done so: from Java 24 on, its other threads act as the node's user.
   */
  public static synchronized UserGroupInformation user() throws IOException {
    if (jobsUser == null) {
      jobsUser = UserGroupInformation.getCurrentUser();
    }
    return jobsUser;
  }

  /** Returns whether this JVM runs in a container that yarnapp asked for. */
  public static boolean isPresent() {
    return System.getenv(ContainerCommands.RUN_VARIABLE) != null
        && new File(ContainerLinks.SITE).exists();
  }

  private static Configuration shippedConf() {
    Configuration conf = ClusterConf.shipped();
    conf.setClassLoader(ResourceHidingLoader.forSupervisor());
    return conf;
  }

  synchronized NodeHadoop nodeHadoop() {
    if (nodeHadoop == null) {
      nodeHadoop = new NodeHadoop(conf, Paths.get("").toAbsolutePath());
    }
    return nodeHadoop;
  }

  public String application() {
    return container.getApplicationAttemptId().getApplicationId().toString();
  }

  /**
   * Returns the run for which the application was submitted, and keeps the tokens alive for it.
   * Waits out any outage of the file system.
   */
  public synchronized Journal ownRun() throws IOException {
    if (ownRun == null) {
      String id = ContainerCommands.variable(ContainerCommands.RUN_VARIABLE);
      ownRun =
          read(id, () -> Journal.open(home.store, id, Ticker.SYSTEM))
              .orElseThrow(() -> JournalReader.removed(home.store, id));
      tokens.keepFor(ownRun.known());
    }
    return ownRun;
  }

  /** As {@link #ownRun} for a pool's application; empty if the pool has ended. */
  public Optional<PoolDefinition> ownPool() throws IOException {
    // It has the key to every run's secrets, and this JVM has read it.
    Files.deleteIfExists(
        Paths.get(ContainerCommands.variable(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION)));
    Optional<PoolDefinition> pool =
        read(application(), new PoolFolder(home.store, application())::definition);
    pool.ifPresent(tokens::keepFor);
    return pool;
  }

  /** Returns a master for the instances of the application's own run. */
  public Master masterOfOwnRun(PoolHost workers, Hints hints, Wakeups wakeups) throws IOException {
    return new RunMaster(
        home.store,
        ownRun(),
        application(),
        workersFolder(),
        workers,
        hints,
        wakeups,
        Ticker.SYSTEM);
  }

  /** Returns the folder in which that master meets its workers. */
  PoolFolder workersFolder() throws IOException {
    return PoolFolder.ofRun(home.store, StagingPaths.of(application(), home.user) + "/crew");
  }

  /** Returns whether the application was submitted for a run, and is no pool. */
  public static boolean servesOneRun() {
    return RunIds.isId(ContainerCommands.variable(ContainerCommands.RUN_VARIABLE));
  }

  /** For a master: returns why a container that an earlier master held went away. */
  public ContainerExit exitUnderEarlierMaster(String gone) {
    return manager
        .exitOf(ContainerId.fromString(gone))
        .orElse(ContainerExit.lost("its master was replaced"));
  }

  /**
   * Returns the share of their lifetime that the container's tokens have spent; 0 if they do not
   * end.
   */
  public double tokenAge() {
    return tokens.age();
  }

  public Hints openHints() {
    return Hints.towards(ResourceManagerWeb.hintRoute(conf));
  }

  private <T> T read(String id, Reading<T> reading) throws IOException {
    try {
      return Retry.untilDone(
          Ticker.SYSTEM, "read the record of " + id, again -> readOnce(id, reading));
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while reading the record of " + id);
    }
  }

  private <T> T readOnce(String id, Reading<T> reading) throws IOException {
    try {
      return reading.get();
    } catch (IOException e) {
      if (home.store.isDenial(e)) {
        throw new YarnAppException("Cannot read the record of " + id + ": " + Texts.cause(e), e);
      }
      if (TokenRefresher.isRejection(e)) {
        throw new YarnAppException("The run's tokens have ended: " + Texts.cause(e), e);
      }
      throw e;
    }
  }

  /**
   * Returns a run's outcome in one line, or else why this application has nothing left to do for
   * it.
   */
  public static String diagnosis(RunRecord run) {
    return run.outcome()
        .map(outcome ->
            outcome.state() + ": " + Texts.firstLine(outcome.message()) + "; " + wayToOutput(run))
        .orElse("Another supervisor has taken over the run " + run.id());
  }

  static String wayToOutput(RunRecord run) {
    return "\"yarnapp logs " + run.id() + "\" shows the program's output";
  }

  private interface Reading<T> {
    T get() throws IOException;
  }
}
