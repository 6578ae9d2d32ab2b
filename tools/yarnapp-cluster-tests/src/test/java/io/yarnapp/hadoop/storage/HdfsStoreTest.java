package io.yarnapp.hadoop.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.store.Store;
import io.yarnapp.core.store.StoreContract;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class HdfsStoreTest extends StoreContract {
  @Override
  protected Store newStore() throws IOException {
    Configuration conf = new Configuration(TestCluster.shared().fileSystem().getConf());
    ClientTuning.patient().forEach(conf::set);
    DistributedFileSystem fs = (DistributedFileSystem) FileSystem.newInstance(conf);
    org.apache.hadoop.fs.Path root =
        new org.apache.hadoop.fs.Path(fs.getHomeDirectory(), UUID.randomUUID().toString());
    fs.mkdirs(root);
    return new HdfsStore(
        fs, root, UserGroupInformation.createRemoteUser(fs.getFileStatus(root).getOwner()));
  }

  @Test
  void aReaderThatIsBehindLeavesTheBlockThatIsBeingWrittenForItsNextOpening() throws IOException {
    Store store = newStore();
    store.makeFolder("runs");
    int block = 32 << 20;
    try (OutputStream out = store.write("runs/stdout-1")) {
      out.write(new byte[block + 5]);
      out.flush();

      assertThat(LocalFiles.drain(store.open("runs/stdout-1", block - 3).orElseThrow())).hasSize(3);
      assertThat(LocalFiles.drain(store.open("runs/stdout-1", block).orElseThrow())).hasSize(5);
    }
    assertThat(LocalFiles.drain(store.open("runs/stdout-1", block - 3).orElseThrow())).hasSize(8);
  }
}
