package io.yarnapp.hadoop.storage;

import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.ViewDistributedFileSystem;

/**
 * Hadoop's client-side mount tables: {@code viewfs:}, and those that a site puts behind another
 * scheme.
 */
public final class MountTables {
  private MountTables() {}

  static boolean isOne(Class<?> fileSystem) {
    return ViewFileSystem.class.isAssignableFrom(fileSystem)
        || ViewDistributedFileSystem.class.isAssignableFrom(fileSystem);
  }

  /**
   * Returns the settings under which a scheme means its own file system again; none if it does
   * already.
   */
  public static Map<String, String> bypass(Configuration conf, String scheme) {
    String setting = "fs." + scheme + ".impl";
    Class<?> chosen = conf.getClassByNameOrNull(conf.getTrimmed(setting, Object.class.getName()));
    if (chosen == null || scheme.equals("viewfs") || !isOne(chosen)) {
      return Collections.emptyMap();
    }
    return Collections.singletonMap(
        setting,
        conf.getTrimmed(
            "fs.viewfs.overload.scheme.target." + scheme + ".impl",
            DistributedFileSystem.class.getName()));
  }
}
