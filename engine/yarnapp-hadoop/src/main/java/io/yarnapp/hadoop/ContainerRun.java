package io.yarnapp.hadoop;

import static java.util.Objects.requireNonNull;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.record.UnreadableRecord;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.jspecify.annotations.Nullable;

/** A container's view of its run: the launcher's configuration and the record. */
public final class ContainerRun {
  private static @Nullable ContainerRun opened;

  /** The launcher's configuration over the node's. */
  public final Configuration conf;

  public final Home home;
  public final Journal journal;
  public final ContainerId container = ContainerId.fromString(variable("CONTAINER_ID"));

  final ResourceManager manager;
  final TokenKeeper tokens;
  final SecretValues secrets = Secrets.read(UserGroupInformation.getCurrentUser().getCredentials());

  /** Opens the record as the current Hadoop user, waiting out any outage of the file system. */
  public ContainerRun(Configuration conf) throws IOException, InterruptedException {
    this.conf = conf;
    secrets.settings.forEach(conf::set);
    home = Home.ofContainer(conf);
    manager = new ResourceManager(conf);
    journal = open(variable(Containers.RUN_VARIABLE));
    tokens = new TokenKeeper(conf, home, journal);
  }

  /** Returns the run with the shipped configuration, opened once for all callers. */
  public static synchronized ContainerRun ofThisJvm() throws IOException {
    if (opened == null) {
      try {
        opened = new ContainerRun(shippedConf());
      } catch (InterruptedException e) {
        throw Threads.interrupted("Interrupted while reading the run's record");
      }
    }
    return opened;
  }

  /** Returns whether this JVM runs in a container that yarnapp asked for. */
  public static boolean isPresent() {
    return System.getenv(Containers.RUN_VARIABLE) != null && new File(Links.SITE).exists();
  }

  /**
   * Returns the configuration that the launcher shipped, without two default files that take long
   * to parse. HDFS's client is published without the one, and only jobs need the other.
   */
  public static Configuration shippedConf() {
    Configuration conf = ClusterConf.shipped();
    conf.setClassLoader(
        new Hiding(name -> name.equals("hdfs-default.xml") || name.equals("mapred-default.xml")));
    return conf;
  }

  /** Without Kerberos, Hadoop's own login would be the user that runs the NodeManager. */
  public static void actAsSubmitter(Credentials credentials) {
    UserGroupInformation submitter = UserGroupInformation.createRemoteUser(variable("USER"));
    submitter.addCredentials(credentials);
    UserGroupInformation.setLoginUser(submitter);
  }

  /** Returns a variable that the NodeManager or the launcher sets in every container. */
  public static String variable(String name) {
    return requireNonNull(System.getenv(name), name);
  }

  /** Kills the jobs that the run's program has submitted, up to an attempt. */
  public void stopChildren(RunRecord run, Claim attempt) {
    manager.killChildren(run, attempt);
  }

  public String application() {
    return container.getApplicationAttemptId().getApplicationId().toString();
  }

  /** Returns the run's outcome in one line, or else why this application has nothing left to do. */
  public String diagnosis() {
    return journal
        .known()
        .outcome()
        .map(outcome -> outcome.state() + ": " + Texts.firstLine(outcome.message()))
        .orElse("Another supervisor has taken over the run " + journal.known().id);
  }

  private Journal open(String id) throws InterruptedException {
    for (int failures = 1; ; failures++) {
      try {
        return Journal.open(home.store, id, Ticker.SYSTEM)
            .orElseThrow(
                () ->
                    new UnreadableRecord(
                        home.store.locate(RunIds.folder(id)), "it has been removed", false));
      } catch (org.apache.hadoop.security.AccessControlException e) {
        throw new YarnAppException("Cannot read the record of " + id + ": " + Texts.cause(e), e);
      } catch (IOException e) {
        if (TokenKeeper.isRejection(e)) {
          throw new YarnAppException("The run's tokens have ended: " + Texts.cause(e), e);
        }
        Log.warn("Cannot read the record of " + id + "; trying again", e);
        Ticker.SYSTEM.backOff(failures);
      }
    }
  }
}
