package io.yarnapp.hadoop.storage;

import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.HadoopErrors;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.ipc.RemoteException;

/**
 * Chooses each file's blocks and replicas, within limits that it learns from the NameNode's
 * refusals.
 */
final class HdfsFileCreator {
  /**
   * A writer's own node has the first replica, so a site's default of one would be lost with the
   * program.
   */
  private static final short SAFE_REPLICAS = 3;

  private static final long MEBIBYTE = 1 << 20;

  private final DistributedFileSystem fs;
  private final int chunk;
  private volatile long minimumBlock;
  private volatile long maximumReplicas = Short.MAX_VALUE;

  HdfsFileCreator(DistributedFileSystem fs) {
    this.fs = fs;
    this.chunk = fs.getClient().getConf().getDefaultChecksumOpt().getBytesPerChecksum();
  }

  /**
   * Returns the replicas of every file but a program's output, which can be large and has the
   * site's default.
   */
  short replicas() {
    return (short) Math.min(maximumReplicas, Math.max(SAFE_REPLICAS, fs.getDefaultReplication()));
  }

  /** Takes the file's path in the store, and in HDFS. */
  FSDataOutputStream create(String path, Path file) throws IOException {
    boolean inRecord = path.startsWith(Folders.RUNS);
    boolean output = inRecord && !Store.isDraft(path);
    // An open file counts against a space quota with a whole block. Output has larger blocks than
    // an entry, so that it meets the quota while there is still room for the outcome.
    long wanted = output ? 32 * MEBIBYTE : inRecord ? MEBIBYTE : fs.getDefaultBlockSize(file);
    while (true) {
      // A block is a whole number of checksummed chunks.
      long block = (Math.max(wanted, minimumBlock) + chunk - 1) / chunk * chunk;
      short replicas = output ? fs.getDefaultReplication() : replicas();
      try {
        // An erasure-coded file shows nothing before it is closed.
        return fs.createFile(file)
            .blockSize(block)
            .replicate()
            .replication(replicas)
            .overwrite(false)
            .build();
      } catch (RemoteException e) {
        long least = HadoopErrors.minimumBlock(e).orElse(0);
        long most = HadoopErrors.maximumReplicas(e).orElse(replicas);
        if (least > block) {
          minimumBlock = least;
        } else if (most < replicas && !output) {
          maximumReplicas = most;
        } else {
          throw e;
        }
      }
    }
  }
}
