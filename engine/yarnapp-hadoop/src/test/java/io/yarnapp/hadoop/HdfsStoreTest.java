package io.yarnapp.hadoop;

import io.yarnapp.core.store.Store;
import io.yarnapp.core.store.StoreContract;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;

class HdfsStoreTest extends StoreContract {
  @Override
  protected Store newStore() throws IOException {
    DistributedFileSystem fs = (DistributedFileSystem) TestCluster.shared().fileSystem();
    org.apache.hadoop.fs.Path root =
        new org.apache.hadoop.fs.Path(fs.getHomeDirectory(), UUID.randomUUID().toString());
    fs.mkdirs(root);
    return new HdfsStore(
        fs, root, UserGroupInformation.createRemoteUser(fs.getFileStatus(root).getOwner()));
  }
}
