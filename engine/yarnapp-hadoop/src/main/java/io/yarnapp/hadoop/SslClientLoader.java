package io.yarnapp.hadoop;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Offers the {@code ssl-client.xml} that lies beside a launcher's site files. Hadoop looks for it
 * only through the thread's class loader. Its values stay out of the configuration: they name this
 * machine's files, and nodes have their own.
 */
final class SslClientLoader extends ClassLoader {
  private final String name;
  private final URL file;

  private SslClientLoader(ClassLoader parent, String name, URL file) {
    super(parent);
    this.name = name;
    this.file = file;
  }

  /**
   * Makes it the configuration's loader, if one of the folders has the file. The last folder wins.
   */
  static void install(Configuration conf, List<String> folders) {
    String name = ClusterConf.sslClientFile(conf);
    for (String folder : folders) {
      File file = new File(folder, name);
      try {
        if (file.canRead()) {
          conf.setClassLoader(
              new SslClientLoader(conf.getClassLoader(), name, file.toURI().toURL()));
        }
      } catch (MalformedURLException e) {
        throw new AssertionError("Every file has a URL", e);
      }
    }
  }

  @Override
  public @Nullable URL getResource(String wanted) {
    return wanted.equals(name) ? file : super.getResource(wanted);
  }
}
