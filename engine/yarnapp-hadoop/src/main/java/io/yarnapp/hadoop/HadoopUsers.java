package io.yarnapp.hadoop;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs work as a Hadoop user, whichever thread it is on. */
public final class HadoopUsers {
  private HadoopUsers() {}

  /** For work that may open a connection over HTTPS, as to a KMS, under this configuration. */
  public static <T> T as(
      UserGroupInformation user, Configuration conf, PrivilegedExceptionAction<T> work)
      throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    if (conf.getClassLoader() instanceof SslClientLoader) {
      thread.setContextClassLoader(conf.getClassLoader());
    }
    try {
      return as(user, work);
    } catch (Refusal e) {
      throw e.getCause() instanceof NumberFormatException
          ? new Refusal(HadoopErrors.cause(e, conf), e)
          : e;
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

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
