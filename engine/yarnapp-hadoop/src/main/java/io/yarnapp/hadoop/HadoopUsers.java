package io.yarnapp.hadoop;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs work as a Hadoop user, whichever thread it is on. */
public final class HadoopUsers {
  private HadoopUsers() {}

  public static <T> T as(UserGroupInformation user, PrivilegedExceptionAction<T> work)
      throws IOException {
    try {
      return user.doAs(work);
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted");
    } catch (IllegalArgumentException e) {
      // How Hadoop reports an unknown host or a malformed address.
      throw new Refusal(Texts.cause(e), e);
    }
  }
}
