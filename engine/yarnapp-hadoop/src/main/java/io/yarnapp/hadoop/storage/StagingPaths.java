package io.yarnapp.hadoop.storage;

import io.yarnapp.core.store.Folders;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Where an application's staging lies in the store. MapReduce's master works this path out by
 * itself.
 */
public final class StagingPaths {
  private StagingPaths() {}

  public static String of(String application, UserGroupInformation user) {
    return folder(user) + "/" + name(application);
  }

  public static String folder(UserGroupInformation user) {
    return Folders.STAGING + "/" + user.getShortUserName() + "/.staging";
  }

  public static String name(String application) {
    return application.replace("application_", "job_");
  }
}
