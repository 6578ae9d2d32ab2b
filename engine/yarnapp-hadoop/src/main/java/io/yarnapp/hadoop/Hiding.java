package io.yarnapp.hadoop;

import java.net.URL;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * yarnapp's own class loader, without some of the files that a Hadoop configuration would parse.
 */
final class Hiding extends ClassLoader {
  private final Predicate<String> hidden;

  Hiding(Predicate<String> hidden) {
    super(Hiding.class.getClassLoader());
    this.hidden = hidden;
  }

  @Override
  public @Nullable URL getResource(String name) {
    return hidden.test(name) ? null : super.getResource(name);
  }
}
