package io.yarnapp.hadoop.container;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.program.ProgramMain;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The main class of a program whose supervisor replaces its tokens. Hadoop reads them only once.
 */
public final class RefreshingMain {
  private RefreshingMain() {}

  public static void main(String[] args) throws IOException {
    File file = new File(System.getenv("HADOOP_TOKEN_FILE_LOCATION"));
    long first = file.lastModified();
    Threads.spawn("tokens", () -> follow(file, first));
    ProgramMain.main(args);
  }

  private static void follow(File file, long first) {
    for (long seen = first; ; LockSupport.parkNanos(SECONDS.toNanos(1))) {
      long modified = file.lastModified();
      try {
        if (modified != seen) {
          Hadoop.take(file);
        }
        seen = modified;
      } catch (IOException e) {
        Log.recovered("Cannot read the new tokens yet", e);
      } catch (NoClassDefFoundError isolated) {
        return;
      }
    }
  }

  /** Apart, so that a program without Hadoop on its class path can start. */
  private static final class Hadoop {
    static void take(File file) throws IOException {
      UserGroupInformation.getLoginUser()
          .addCredentials(Credentials.readTokenStorageFile(file, new Configuration(false)));
    }
  }
}
