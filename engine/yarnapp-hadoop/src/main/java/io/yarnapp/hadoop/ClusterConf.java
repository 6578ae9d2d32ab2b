package io.yarnapp.hadoop;

import static java.util.stream.Collectors.toList;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.Texts;
import io.yarnapp.hadoop.startup.ClassPreloader;
import io.yarnapp.internal.Settings;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Reads the cluster's configuration, and picks the part of it that travels to containers. */
public final class ClusterConf {
  /** The name under which a container has its launcher's configuration. */
  public static final String SHIPPED_FILE = "yarnapp-site.xml";

  private static final List<String> SITE_FILES =
      Arrays.asList("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final List<String> DEFAULT_FILES =
      Arrays.asList(
          "core-default.xml",
          "hdfs-default.xml",
          "hdfs-rbf-default.xml",
          "yarn-default.xml",
          "mapred-default.xml");
  private static final Pattern HADOOP_KEY =
      Pattern.compile("(fs|dfs|yarn|mapreduce|mapred|hadoop|ipc|io|net|ha|ssl|yarnapp)\\.");

  private ClusterConf() {}

  /** Returns the names of the files that Hadoop's classes look for. */
  public static List<String> siteFiles() {
    return SITE_FILES;
  }

  /** Returns the name of the file that says whom a client of HTTPS trusts. */
  public static String sslClientFile(Configuration conf) {
    return conf.getTrimmed("hadoop.ssl.client.conf", "ssl-client.xml");
  }

  /** Returns Hadoop's defaults with any site files on the class path. Nothing is parsed yet. */
  static Configuration defaults() {
    ClassPreloader.setUpLogging();
    HdfsConfiguration.init();
    org.apache.hadoop.mapreduce.util.ConfigUtil.loadResources();
    return new YarnConfiguration();
  }

  /** In a container: returns the launcher's configuration over the node's. */
  public static Configuration shipped() {
    return shipped(SHIPPED_FILE);
  }

  public static Configuration shipped(String siteFile) {
    Configuration conf = defaults();
    conf.setClassLoader(ClusterConf.class.getClassLoader());
    conf.addResource(new Path(siteFile));
    return conf;
  }

  /**
   * Returns what another launcher has shipped over Hadoop's defaults, with none of this one's
   * files.
   */
  public static Configuration ofOtherLauncher(byte[] siteFile) {
    Configuration conf = new Configuration(false);
    DEFAULT_FILES.forEach(name -> conf.addResource(name, false));
    conf.addResource(new ByteArrayInputStream(siteFile), SHIPPED_FILE, false);
    return new YarnConfiguration(conf);
  }

  /** Returns the cluster's files overlaid with those of a launcher's settings that are Hadoop's. */
  public static Configuration load(Map<String, String> settings) {
    Configuration conf = defaults();
    List<File> files = files(settings);
    files.forEach(file -> add(conf, file));
    try {
      conf.size();
    } catch (RuntimeException e) {
      throw new YarnAppException(
          "Cannot read the Hadoop configuration " + broken(files) + Texts.cause(e), e);
    }
    // Any other setting is the user's text, which reaches the program through the record.
    settings.forEach((name, value) -> {
      if (HADOOP_KEY.matcher(name).lookingAt() && !name.startsWith("yarnapp.conf.")) {
        conf.set(name, value);
      }
    });
    if (!conf.getBoolean(YarnConfiguration.RM_HA_ENABLED, false)
        && isDefault(conf, YarnConfiguration.RM_HOSTNAME)
        && isDefault(conf, YarnConfiguration.RM_ADDRESS)
        && isDefault(conf, "fs.defaultFS")) {
      throw new YarnAppException(
          "No Hadoop configuration names a cluster"
              + (folders(settings).isEmpty() && files.isEmpty()
                  ? ""
                  : " in " + (files.isEmpty() ? folders(settings) : files))
              + "; set HADOOP_CONF_DIR to the folder that holds core-site.xml and yarn-site.xml");
    }
    SslClientLoader.install(conf, folders(settings));
    return conf;
  }

  /**
   * Under a proxy user Hadoop would otherwise refuse the XIncludes of these, the operator's, files.
   */
  private static void add(Configuration conf, File file) {
    conf.addResource(new Path(file.getAbsoluteFile().toURI()), false);
  }

  private static List<String> folders(Map<String, String> settings) {
    String named = Settings.value(settings, Settings.CONF_DIR).orElse(null);
    Stream<String> folders =
        named != null
            ? Stream.of(named)
            : Stream.of("HADOOP_CONF_DIR", "YARN_CONF_DIR").map(System::getenv);
    return folders.filter(name -> name != null && !name.isEmpty()).distinct().collect(toList());
  }

  /** Returns the folder from which the cluster's files were read, if they were read from one. */
  public static List<String> foldersOf(Configuration conf) {
    String[] sources = conf.getPropertySources("hadoop.security.authentication");
    return Stream.of(sources == null ? new String[0] : sources)
        .filter(source -> source.startsWith("file:"))
        .map(source -> new Path(source).getParent().toUri().getPath())
        .collect(toList());
  }

  private static List<File> files(Map<String, String> settings) {
    List<File> files = new ArrayList<>();
    for (String folder : folders(settings)) {
      if (!new File(folder).isDirectory()) {
        throw new YarnAppException(
            "The folder of the Hadoop configuration does not exist: " + folder);
      }
      SITE_FILES.stream()
          .map(name -> new File(folder, name))
          .filter(File::exists)
          .forEach(files::add);
    }
    for (String name :
        settings.getOrDefault(Settings.CONF_FILES, "").split(File.pathSeparator, -1)) {
      if (!name.trim().isEmpty()) {
        files.add(Settings.confFile(name.trim()));
      }
    }
    return files;
  }

  private static String broken(List<File> files) {
    for (File file : files) {
      try {
        Configuration alone = new Configuration(false);
        add(alone, file);
        alone.size();
      } catch (RuntimeException e) {
        return file + ": ";
      }
    }
    return "on the class path: ";
  }

  /** Returns the raw values that do not come from Hadoop's own defaults, which nodes have too. */
  public static SortedMap<String, String> chosen(Configuration conf) {
    SortedMap<String, String> chosen = new TreeMap<>();
    for (Map.Entry<String, String> entry : conf) {
      if (!isDefault(conf, entry.getKey())) {
        chosen.put(entry.getKey(), entry.getValue());
      }
    }
    return chosen;
  }

  public static CredentialNames credentialNames(Configuration conf) {
    return new CredentialNames(conf.get(CredentialNames.SITE_PATTERNS, ""));
  }

  /** Returns the {@link #chosen} values that may stand in a stored file: all but credentials. */
  public static SortedMap<String, String> storable(Configuration conf) {
    SortedMap<String, String> values = chosen(conf);
    values.keySet().removeAll(credentialNames(conf).among(values).keySet());
    return values;
  }

  /** Returns a value with its references resolved, or raw if they go round in a circle. */
  public static String resolved(Configuration conf, String name, String raw) {
    try {
      return raw.contains("${") ? conf.get(name, raw) : raw;
    } catch (IllegalStateException circular) {
      return raw;
    }
  }

  public static boolean isDefault(Configuration conf, String name) {
    String[] sources = conf.getPropertySources(name);
    return sources == null || (sources.length == 1 && DEFAULT_FILES.contains(sources[0]));
  }

  public static boolean isSecure(Configuration conf) {
    return SecurityUtil.getAuthenticationMethod(conf)
        != UserGroupInformation.AuthenticationMethod.SIMPLE;
  }
}
