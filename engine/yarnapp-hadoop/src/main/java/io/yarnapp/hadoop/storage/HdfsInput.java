package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.util.LimitInputStream;

/**
 * Opens HDFS files that may still be being written. A DataNode that is asked for a block just as it
 * finishes that takes its replica for missing, and drops it ({@code BlockSender}, 3.4.2). So a
 * reader keeps away from a last block that is about to fill.
 */
final class HdfsInput {
  private static final int RECOVERY_POLLS = 15;
  private static final long SETTLING_MILLIS = 100;

  private final DistributedFileSystem fs;
  private final Path path;

  HdfsInput(DistributedFileSystem fs, Path path) {
    this.fs = fs;
    this.path = path;
  }

  InputStream open(long offset, long blockBytes) throws IOException, InterruptedException {
    for (long before = -1; ; Thread.sleep(SETTLING_MILLIS)) {
      HdfsDataInputStream in = openRecovered();
      try {
        long length = in.getVisibleLength();
        long lastBlock = Math.max(0, length - 1) / blockBytes * blockBytes;
        boolean filling =
            offset < length && length != before && length - lastBlock > blockBytes * 7 / 8;
        in.seek(Math.min(offset, length));
        if ((offset >= lastBlock && !filling) || fs.isFileClosed(path)) {
          return in;
        } else if (offset < lastBlock) {
          return new LimitInputStream(in, lastBlock - offset);
        }
        before = length;
      } catch (IOException e) {
        in.close();
        throw e;
      }
      in.close();
    }
  }

  /** The NameNode's own figure leaves out the block that is being written. */
  long length() throws IOException, InterruptedException {
    try (HdfsDataInputStream in = openRecovered()) {
      return in.getVisibleLength();
    }
  }

  /**
   * After its DataNodes restart, a file whose writer died has no length until its lease is
   * recovered.
   */
  private HdfsDataInputStream openRecovered() throws IOException, InterruptedException {
    for (int failures = 1; ; failures++) {
      try {
        return (HdfsDataInputStream) fs.open(path);
      } catch (CannotObtainBlockLengthException e) {
        if (failures > RECOVERY_POLLS) {
          throw e;
        }
        // Each request starts the recovery afresh, and it takes a DataNode's heartbeat.
        if (failures == 1) {
          fs.recoverLease(path);
        }
        Ticker.SYSTEM.backOff(failures);
      }
    }
  }
}
