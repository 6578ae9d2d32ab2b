package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.ContentUnavailable;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.util.LimitInputStream;

/**
 * Opens HDFS files that may still be being written. A DataNode that is asked for a block just as it
 * finishes that takes its replica for missing, and drops it ({@code BlockSender}, 3.4.2). So a
 * reader keeps away from a last block that is about to fill.
 */
final class HdfsInput {
  /** Long enough for a DataNode's process to be started again. */
  private static final long PATIENCE_MILLIS = 30_000;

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
    long deadline = Ticker.SYSTEM.elapsed() + PATIENCE_MILLIS;
    for (int failures = 1; ; failures++) {
      try {
        return (HdfsDataInputStream) fs.open(path);
      } catch (IOException e) {
        if (!(e instanceof CannotObtainBlockLengthException || lacksLocations(e))) {
          throw e;
        }
        if (Ticker.SYSTEM.elapsed() >= deadline) {
          throw new ContentUnavailable("no DataNode that holds " + path + " answers", e);
        }
        // Recovery takes the file from its writer, who may have met the same dead DataNode and gone
        // on
        // to another. Each request starts it afresh, and it takes a DataNode's heartbeat.
        if (failures == 2) {
          fs.recoverLease(path);
        }
        Ticker.SYSTEM.backOff(failures);
      }
    }
  }

  /** HDFS has no type for a last block of which the NameNode knows no replica. */
  private boolean lacksLocations(IOException error) throws IOException {
    return error.getClass() == IOException.class
        && replicasOfLastBlock(fs, path).equals(OptionalInt.of(0));
  }

  /**
   * Returns on how many DataNodes a file's last block is, or is being written; nothing if it has no
   * block.
   */
  static OptionalInt replicasOfLastBlock(DistributedFileSystem fs, Path path) throws IOException {
    LocatedBlock last =
        fs.getClient().getLocatedBlocks(path.toUri().getPath(), 0).getLastLocatedBlock();
    return last == null ? OptionalInt.empty() : OptionalInt.of(last.getLocations().length);
  }
}
