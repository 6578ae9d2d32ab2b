package io.yarnapp.soak;

import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Map;
import java.util.TreeMap;

/** What a pool's master or worker holds at one moment. */
final class Footprint {
  private final long heapKb;
  private final long threads;
  private final long descriptors;
  private final long diskKb;

  private Footprint(long pid) throws IOException {
    File process = new File("/proc/" + pid);
    // The histogram follows a full collection, and ends in the total.
    String histogram =
        org.apache.hadoop.util.Shell.execCommand(
                Paths.get(System.getProperty("java.home"), "bin", "jcmd").toString(),
                Long.toString(pid),
                "GC.class_histogram")
            .trim();
    heapKb = Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) >> 10;
    threads = org.apache.hadoop.fs.FileUtil.list(new File(process, "task")).length;
    descriptors = org.apache.hadoop.fs.FileUtil.list(new File(process, "fd")).length;
    diskKb = org.apache.hadoop.fs.FileUtil.getDU(new File(process, "cwd").getCanonicalFile()) >> 10;
  }

  /** Returns each live container's, by its id. */
  static Map<String, Footprint> ofAll(TestCluster cluster) throws IOException {
    Map<String, Footprint> all = new TreeMap<>();
    for (ContainerProcess container : cluster.faults().containers()) {
      all.put(container.id().toString(), new Footprint(container.pid()));
    }
    return all;
  }

  /** It allows for threads that come and go, and for what a JVM loads late. */
  boolean hasGrownSince(Footprint earlier) {
    return heapKb > earlier.heapKb + 1024
        || threads > earlier.threads + 8
        || descriptors > earlier.descriptors + 16
        || diskKb > earlier.diskKb + 256;
  }

  @Override
  public String toString() {
    return String.format(
        "%d kB of heap, %d threads, %d descriptors, %d kB of disk",
        heapKb, threads, descriptors, diskKb);
  }
}
