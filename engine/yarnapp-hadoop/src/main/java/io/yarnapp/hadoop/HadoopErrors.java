package io.yarnapp.hadoop;

import io.yarnapp.core.Texts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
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

  // FSNamesystem.startFileInt, in Hadoop 3.3's words and in those since;
  // BlockManager.verifyReplication.
  private static final Pattern SMALL_BLOCK =
      Pattern.compile("min-block-size(?:=|\\): \\d+ < )(\\d{1,18})");
  private static final Pattern MANY_REPLICAS =
      Pattern.compile("replication factor of \\d+ exceeds maximum of (\\d{1,4})");

  private static final Pattern NO_NUMBER = Pattern.compile("For input string: \"(.+)\"");

  private HadoopErrors() {}

  /** Returns an error's cause. Of a setting that is no number, Hadoop tells only the value. */
  public static String cause(Exception error, Configuration conf) {
    String cause = Texts.cause(error);
    Matcher text = NO_NUMBER.matcher(cause);
    if (!text.matches()) {
      return cause;
    }
    // Hadoop may have taken the last letters for a unit.
    Pattern value = Pattern.compile(Pattern.quote(text.group(1)) + "[a-zA-Z]{0,2}");
    Set<String> suspects = new TreeSet<>();
    conf.forEach(setting -> {
      if (value.matcher(setting.getValue().trim()).matches()) {
        suspects.add(setting.getKey());
      }
    });
    return suspects.isEmpty()
        ? cause
        : "the setting " + String.join(" or ", suspects) + " is not a number (" + cause + ")";
  }

  /**
   * Returns the NameNode's minimum block size, if that is why it has refused a file. It tells
   * clients in no other way.
   */
  public static OptionalLong minimumBlock(RemoteException error) {
    return number(SMALL_BLOCK, error);
  }

  /** As {@link #minimumBlock}, for the most replicas that a file may have. */
  public static OptionalLong maximumReplicas(RemoteException error) {
    return number(MANY_REPLICAS, error);
  }

  private static OptionalLong number(Pattern wording, RemoteException error) {
    Matcher found = wording.matcher(Texts.cause(error));
    return found.find() ? OptionalLong.of(Long.parseLong(found.group(1))) : OptionalLong.empty();
  }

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
