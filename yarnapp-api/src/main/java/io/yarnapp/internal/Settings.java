package io.yarnapp.internal;

import io.yarnapp.YarnAppException;
import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names of yarnapp's own launcher settings. */
public final class Settings {
  /** The backend to open, if the caller names none. Also a system property. */
  public static final String BACKEND = "yarnapp.backend";

  /** The folder of records, keys and cached files. */
  public static final String ROOT = "yarnapp.root";

  /** The folder of the cluster's files, in place of {@code HADOOP_CONF_DIR}. */
  public static final String CONF_DIR = "yarnapp.conf.dir";

  /** More Hadoop configuration files, separated as on a class path. Later ones win. */
  public static final String CONF_FILES = "yarnapp.conf.files";

  /** How long a launch keeps trying while the ResourceManager is down. */
  public static final String PATIENCE = "yarnapp.patience";

  /** How long YARN may not know a journalled application before a client submits another. */
  public static final String SUBMIT_GRACE = "yarnapp.submit.grace";

  /** How long a heartbeat must stand still before a client ends an attempt that YARN has lost. */
  public static final String SILENCE = "yarnapp.silence";

  /** The UTF-8 locale in which containers start. */
  public static final String LOCALE = "yarnapp.locale";

  /** The Kerberos principal to log in as, with {@link #KEYTAB}. */
  public static final String PRINCIPAL = "yarnapp.principal";

  /** The local file that holds the principal's keys. */
  public static final String KEYTAB = "yarnapp.keytab";

  /** The user on whose behalf the launcher acts. */
  public static final String PROXY_USER = "yarnapp.proxy.user";

  /** The age at which launchers remove ended runs and their keys. By default they never do. */
  public static final String RETENTION = "yarnapp.retention";

  /** How long a cached file may go unused before launchers remove it. */
  public static final String CACHE_EXPIRY = "yarnapp.cache.expiry";

  /** The start-up shortcuts that containers go without, separated by commas. */
  public static final String SHORTCUTS_OFF = "yarnapp.shortcuts.off";

  /** How long a launcher keeps the clients of a user for whom it has nothing to do. */
  public static final String IDLE_USER = "yarnapp.user.idle";

  /** The start of the settings of token providers, whose names follow. */
  public static final String OF_TOKENS = "yarnapp.tokens.";

  private static final List<String> ALL =
      Arrays.asList(
          BACKEND,
          ROOT,
          CONF_DIR,
          CONF_FILES,
          PATIENCE,
          SUBMIT_GRACE,
          SILENCE,
          LOCALE,
          PRINCIPAL,
          KEYTAB,
          PROXY_USER,
          RETENTION,
          CACHE_EXPIRY,
          SHORTCUTS_OFF,
          IDLE_USER);

  private Settings() {}

  /**
   * Returns a caller's settings with yarnapp's own trimmed, as Hadoop reads its files, and refuses
   * mistakes. One in the root would move the keys, and so allow a second start.
   */
  public static Map<String, String> checked(Map<String, String> given) {
    Map<String, String> settings = new LinkedHashMap<>();
    given.forEach((name, value) -> {
      if (!name.trim().startsWith("yarnapp.")) {
        settings.put(name, value);
      } else if (ALL.contains(name.trim()) || name.trim().startsWith(OF_TOKENS)) {
        settings.put(name.trim(), value.trim());
      } else {
        throw new YarnAppException(
            "No setting named \"" + name + "\"; found: " + String.join(", ", ALL));
      }
    });
    checkRoot(settings.getOrDefault(ROOT, ""));
    return settings;
  }

  /** Returns one of yarnapp's settings, trimmed. A blank one counts as not set. */
  public static Optional<String> value(Map<String, String> settings, String name) {
    return Optional.ofNullable(settings.get(name))
        .map(String::trim)
        .filter(text -> !text.isEmpty());
  }

  public static void checkRoot(String root) {
    if (root.startsWith("~")) {
      throw new YarnAppException(
          "Only a shell knows what ~ stands for; write " + ROOT + " out: " + root);
    }
  }

  /**
   * Returns a Hadoop configuration file, and refuses a missing one, which Hadoop would pass over in
   * silence.
   */
  public static File confFile(String path) {
    File file = new File(path);
    if (!file.isFile()) {
      throw new YarnAppException(
          "The Hadoop configuration file does not exist or is not a file: " + path);
    }
    return file;
  }
}
