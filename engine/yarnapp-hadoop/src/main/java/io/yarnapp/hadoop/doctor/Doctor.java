package io.yarnapp.hadoop.doctor;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.store.Folders;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.client.ApplicationPlan;
import io.yarnapp.hadoop.client.ClusterSession;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetQueueInfoRequest;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/** Checks, in the caller's JVM, what a launch needs from a cluster. It starts no application. */
public final class Doctor {
  private static final long CHECK_MILLIS = 8000;

  private final Consumer<Finding> listener;
  private boolean healthy = true;

  private Doctor(Consumer<Finding> listener) {
    this.listener = listener;
  }

  /** Reports each finding as it is made, and returns whether none is a failure. */
  public static boolean examine(
      Map<String, String> settings, @Nullable String queue, Consumer<Finding> listener)
      throws InterruptedException {
    Doctor doctor = new Doctor(listener);
    Configuration conf =
        doctor.step(
            "configuration",
            "Set HADOOP_CONF_DIR to a copy of the cluster's client configuration",
            () -> ClusterConf.load(settings),
            Doctor::origin);
    ClusterSession session =
        conf == null
            ? null
            : doctor.step(
                "login",
                "Run kinit, or give --principal and --keytab; check the KDC in krb5.conf",
                () -> open(conf),
                opened -> opened.user.toString());
    if (session != null) {
      AppSpec.Builder spec = AppSpec.command("true");
      doctor.examine(session, (queue == null ? spec : spec.queue(queue)).build());
      // Closing waits for calls that are still trying to connect.
      Threads.spawn("doctor", session::close);
    }
    return doctor.healthy;
  }

  private void examine(ClusterSession session, AppSpec spec) throws InterruptedException {
    UserFolder home = session.home;
    Integer nodes =
        step(
            "ResourceManager",
            "Check "
                + YarnConfiguration.RM_ADDRESS
                + ", and that the ResourceManager is up and lets this user in",
            session.manager::nodeCount,
            count -> "answers; NodeManagers: " + count);
    Boolean reached =
        step(
            "file system",
            "Check fs.defaultFS, and that the NameNode is up and lets this user in",
            () -> home.fs.exists(new org.apache.hadoop.fs.Path("/")),
            found -> home.fs.getUri() + " answers");
    if (reached != null
        && step(
                "records",
                "The checks of storage and the probes need that folder",
                () -> {
                  home.secure();
                  return home.root;
                },
                root -> root + " is the owner's alone")
            != null) {
      StorageFacts storage =
          step(
              "root",
              "Mend that, or set " + Settings.ROOT + " to another folder",
              () -> new StorageFacts(home),
              StorageFacts::kind);
      if (storage != null) {
        listener.accept(storage.replication());
      }
      advise("stored", "\"yarnapp clean\" removes old runs", () -> stored(home));
    }
    if (nodes != null) {
      advise("queue", "Name a queue with --queue", () -> queue(session, spec));
      ResourceManagerFacts facts = new ResourceManagerFacts(session);
      advise("versions", "See that the ResourceManager's web address answers", facts::versions);
      advise("restart", "See that the ResourceManager's web address answers", facts::restart);
      advise(
          "memory",
          "See that the NodeManagers' web addresses answer",
          () -> NodeFacts.memory(session));
    }
  }

  private static ClusterSession open(Configuration conf) throws IOException {
    // Leaves time for the second host of a pair, if the first drops packets.
    conf.setInt("ipc.client.connect.timeout", 2000);
    return new ClusterSession(conf);
  }

  private static String origin(Configuration conf) {
    String[] sources = conf.getPropertySources("fs.defaultFS");
    return "fs.defaultFS is "
        + conf.getTrimmed("fs.defaultFS")
        + (sources == null ? "" : ", from " + sources[sources.length - 1]);
  }

  private static Finding stored(UserFolder home) throws IOException {
    ContentSummary all = home.fs.getContentSummary(home.root);
    long cached = home.store.list(Folders.CACHE).stream().mapToLong(file -> file.size).sum();
    return Finding.ok(
        "stored",
        String.format(
            Locale.ROOT,
            "files and folders: %,d; %,.1f MiB, of which %,.1f MiB are cached files",
            all.getFileAndDirectoryCount(),
            all.getLength() / 0x1p20,
            cached / 0x1p20));
  }

  private static Finding queue(ClusterSession session, AppSpec spec) throws IOException {
    String name = ApplicationPlan.queue(spec, session.conf);
    Resource limit =
        session.manager.call(rm ->
            rm.getNewApplication(GetNewApplicationRequest.newInstance())
                .getMaximumResourceCapability());
    String limits =
        String.format(
            "a container may have %s and %d vcores",
            Size.ofMebibytes(limit.getMemorySize()), limit.getVirtualCores());
    QueueInfo queue =
        session
            .manager
            .call(rm ->
                Optional.ofNullable(
                    rm.getQueueInfo(GetQueueInfoRequest.newInstance(name, false, false, false))
                        .getQueueInfo()))
            .orElse(null);
    if (queue == null) {
      // Placement rules may yet put a run elsewhere. The probe runs decide.
      return new Finding(
          "queue",
          Finding.Level.ADVICE,
          "there is no queue \"" + name + "\"; " + limits,
          "Name one with --queue, unless the scheduler places applications by itself");
    }
    return Finding.ok(
        "queue",
        String.format(
            Locale.ROOT,
            "%s is %s, has %.0f%% of its parent and uses %.0f%% of that; %s",
            name,
            queue.getQueueState(),
            queue.getCapacity() * 100,
            queue.getCurrentCapacity() * 100,
            limits));
  }

  /** A check that runs depend on. Returns null if it failed. */
  private <T> @Nullable T step(
      String check, String remedy, Callable<T> work, Function<T, String> detail)
      throws InterruptedException {
    try {
      T result = Threads.within(CHECK_MILLIS, work);
      listener.accept(Finding.ok(check, detail.apply(result)));
      return result;
    } catch (IOException | RuntimeException e) {
      report(check, Finding.Level.FAILED, e, remedy);
      healthy = false;
      return null;
    }
  }

  private void advise(String check, String remedy, Callable<Finding> work)
      throws InterruptedException {
    try {
      listener.accept(Threads.within(CHECK_MILLIS, work));
    } catch (IOException | RuntimeException e) {
      report(check, Finding.Level.ADVICE, e, remedy);
    }
  }

  private void report(String check, Finding.Level level, Exception error, String remedy)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    listener.accept(new Finding(check, level, Texts.cause(error), remedy));
  }
}
