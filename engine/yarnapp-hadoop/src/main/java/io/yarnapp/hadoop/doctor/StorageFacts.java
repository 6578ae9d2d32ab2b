package io.yarnapp.hadoop.doctor;

import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.storage.UserFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FileStatus;

/** What the file system does with a file that is written as a record's entries are. */
final class StorageFacts {
  private final UserFolder home;
  private final OptionalInt dataNodes;
  private final FileStatus root;

  /** Writes the file, reads it and removes it. In an encryption zone that takes the KMS. */
  StorageFacts(UserFolder home) throws IOException {
    this.home = home;
    home.checkSingleDestination();
    home.store.makeFolder(Folders.RUNS);
    String probe = Store.draftBeside(Folders.RUNS + "/");
    try {
      try (OutputStream out = home.store.write(probe)) {
        out.write(1);
        out.flush();
        dataNodes = home.dataNodesOf(probe);
      }
      home.store.read(probe);
    } finally {
      home.store.delete(probe);
    }
    root = home.fs.getFileStatus(home.root);
  }

  String kind() {
    return !dataNodes.isPresent()
        ? "a POSIX disk, which every node must have at the same path"
        : "HDFS with one destination"
            + (root.isEncrypted() ? ", in an encryption zone" : "")
            + (root.isErasureCoded() ? ", erasure-coded; records are replicated all the same" : "");
  }

  Finding replication() {
    if (!dataNodes.isPresent()) {
      return Finding.ok("replication", "is left to the disk");
    }
    int output = Math.min(dataNodes.getAsInt(), home.fs.getDefaultReplication(home.root));
    String detail =
        "DataNodes that hold a record: "
            + dataNodes.getAsInt()
            + "; that hold a program's output: "
            + output;
    if (dataNodes.getAsInt() < 2) {
      return new Finding(
          "replication",
          Finding.Level.ADVICE,
          detail + ". Runs and keys would be lost with that node",
          "Add DataNodes");
    }
    return output < 2
        ? new Finding(
            "replication",
            Finding.Level.ADVICE,
            detail + ". A run that loses that node has incomplete output",
            "Set dfs.replication to 2 or more for the launcher")
        : Finding.ok("replication", detail);
  }
}
