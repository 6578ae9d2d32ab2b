package io.yarnapp.hadoop;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.hdfs.server.namenode.SafeModeException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.RetriableException;
import org.apache.hadoop.ipc.StandbyException;
import org.apache.hadoop.security.token.SecretManager;

/** Tells from the type of an error of Hadoop's whether waiting may help. */
public final class HadoopErrors {
  /** What a server throws while it cannot serve anybody, as when no DataNode is up. */
  private static final List<String> PASSING =
      Arrays.asList(
          SafeModeException.class.getName(),
          StandbyException.class.getName(),
          RetriableException.class.getName(),
          IOException.class.getName());

  private HadoopErrors() {}

  /** Returns false if a server has said no, or the client's own settings are at fault. */
  public static boolean isOutage(IOException error) {
    for (Throwable at = error; at != null; at = at.getCause()) {
      if (at instanceof RemoteException) {
        return PASSING.contains(((RemoteException) at).getClassName());
      }
      if (at instanceof org.apache.hadoop.security.AccessControlException
          || at instanceof QuotaExceededException
          || at instanceof SecretManager.InvalidToken
          || at instanceof UnsupportedFileSystemException
          || at instanceof FileSystemException
          || at.getClass() == InterruptedIOException.class) {
        return false;
      }
    }
    return true;
  }

  public static boolean isSafeMode(IOException error) {
    return error instanceof SafeModeException
        || (error instanceof RemoteException
            && ((RemoteException) error).getClassName().equals(SafeModeException.class.getName()));
  }
}
