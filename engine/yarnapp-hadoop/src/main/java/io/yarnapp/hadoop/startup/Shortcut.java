package io.yarnapp.hadoop.startup;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The shortcuts, by the names under which they are switched off and logged. */
public enum Shortcut {
  /** See {@link ClassArchive}. */
  CLASS_ARCHIVE,
  /** See {@link ClassPreloader}. Only the command line takes it. */
  PRELOAD,

  /** See {@link ResourceHidingLoader}. */
  SKIP_DEFAULTS,
  /** See {@link QuickMasterExit}. */
  MASTER_EXIT,
  /** See {@link QuickUnregisteringClient}. */
  UNREGISTER,
  /** See {@link io.yarnapp.core.pool.Hints}. */
  HINTS,
  /** See {@link io.yarnapp.core.process.HeldProgram}. */
  EARLY_JVM;

  /**
   * The variable in which a container gets its launcher's setting, and the command line its user's.
   */
  public static final String OFF_VARIABLE = "YARNAPP_SHORTCUTS_OFF";

  private static final Set<Shortcut> UNREPORTED = ConcurrentHashMap.newKeySet();

  /** Reads a list of names, and refuses an unknown one. */
  public static Set<Shortcut> parse(String names) {
    Set<Shortcut> found = EnumSet.noneOf(Shortcut.class);
    for (String name : Texts.commaSeparated(names)) {
      found.add(
          Arrays.stream(values())
              .filter(shortcut -> shortcut.toString().equals(name))
              .findFirst()
              .orElseThrow(() ->
                  new Refusal(
                      "no shortcut is named \""
                          + name
                          + "\"; found: "
                          + Arrays.toString(values()))));
    }
    return found;
  }

  /** In a container: has each shortcut say on standard error, once, that it has taken effect. */
  public static void reportFromNowOn() {
    Collections.addAll(UNREPORTED, values());
  }

  public boolean isOn() {
    String off = System.getenv(OFF_VARIABLE);
    return off == null || !Texts.commaSeparated(off).contains(toString());
  }

  public void tookEffect() {
    if (UNREPORTED.remove(this)) {
      System.err.println("yarnapp: took the shortcut " + this);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
