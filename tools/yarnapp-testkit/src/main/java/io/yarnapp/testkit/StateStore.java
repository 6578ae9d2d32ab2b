package io.yarnapp.testkit;

/** Where a ResourceManager keeps what it recovers. */
public enum StateStore {
  /** {@code FileSystemRMStateStore} on the cluster's HDFS. */
  HDFS,
  /** {@code FileSystemRMStateStore} on the local disk. */
  LOCAL_DISK,
  /** {@code LeveldbRMStateStore}. */
  LEVELDB,
  /** {@code ZKRMStateStore}, on a ZooKeeper server that starts with the cluster. */
  ZOOKEEPER
}
