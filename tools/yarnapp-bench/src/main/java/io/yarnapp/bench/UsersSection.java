package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.core.LocalFiles;
import java.lang.management.ManagementFactory;
import java.nio.file.Paths;

/**
 * What a process holds after it has launched for 200 proxy users, each through a launcher of their
 * own.
 */
final class UsersSection {
  private static final int USERS = 200;
  private static final int AT_ONCE = 5;

  /** Hadoop keeps a thread for a user's leases until a minute after the last file was closed. */
  private static final long IDLE_MILLIS = 65_000;

  private final Samples usage = new Samples("The launching process, for proxy users", "%.0f");
  private final BenchCluster bench;

  UsersSection(BenchCluster bench) {
    this.bench = bench;
  }

  String measure() throws Exception {
    serve(0, AT_ONCE);
    note("13 s after " + AT_ONCE);
    usage.add("seconds for the others", bench.time(() -> serve(AT_ONCE, USERS)));
    note("13 s after " + USERS);
    Thread.sleep(IDLE_MILLIS);
    note("a minute later");
    return usage.table();
  }

  private void serve(int first, int end) throws Exception {
    Parallel.each(
        end - first,
        AT_ONCE,
        i -> {
          String user = "user" + (first + i);
          bench.cluster.createHome(user);
          try (Launcher launcher =
              Launcher.open(
                  (i % 10 == 0 ? Contender.MAPREDUCE : Contender.NATIVE_AM).label,
                  bench.cluster.settings(user))) {
            BenchCluster.await(launcher.launch(AppSpec.command("true").build()));
          }
        });
  }

  private void note(String when) throws Exception {
    // Hadoop closes a connection after 10 s without use.
    Thread.sleep(13_000);
    ManagementFactory.getMemoryMXBean().gc();
    usage.add(when + ": threads", (double) ManagementFactory.getThreadMXBean().getThreadCount());
    usage.add(
        when + ": open files and connections",
        (double) LocalFiles.children(Paths.get("/proc/self/fd")).size());
    usage.add(
        when + ": MiB of heap",
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 0x1p20);
  }
}
