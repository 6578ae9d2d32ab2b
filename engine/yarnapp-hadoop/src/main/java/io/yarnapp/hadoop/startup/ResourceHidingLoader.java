package io.yarnapp.hadoop.startup;

import java.net.URL;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * yarnapp's own class loader, without some of the default files that a Hadoop configuration would
 * parse. A file under another name is parsed as usual.
 */
public final class ResourceHidingLoader extends ClassLoader {
  private final Predicate<String> hidden;

  ResourceHidingLoader(Predicate<String> hidden) {
    super(ResourceHidingLoader.class.getClassLoader());
    this.hidden = hidden;
  }

  /**
   * Leaves out two files that take long to parse. HDFS's client is published without the one, and
   * only jobs need the other.
   */
  public static ClassLoader forSupervisor() {
    return new ResourceHidingLoader(
        name -> name.equals("hdfs-default.xml") || name.equals("mapred-default.xml"));
  }

  /**
   * Half a dozen of Hadoop's classes make a configuration of their own, and parse all the default
   * files for a key whose default they also have in their code. A configuration finds those files
   * through its thread's loader.
   */
  public static void hideDefaultsFromThisThread() {
    Thread.currentThread()
        .setContextClassLoader(new ResourceHidingLoader(name -> name.endsWith("-default.xml")));
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (hidden.test(name) && Shortcut.SKIP_DEFAULTS.isOn()) {
      Shortcut.SKIP_DEFAULTS.tookEffect();
      return null;
    }
    return super.getResource(name);
  }
}
