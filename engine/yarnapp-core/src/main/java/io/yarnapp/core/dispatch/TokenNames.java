package io.yarnapp.core.dispatch;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/**
 * The services for which a spec may ask a token. They are the same on every backend, so that a unit
 * test finds a mistake.
 */
public final class TokenNames {
  /** Those that have an artifact of yarnapp's, which only a secure cluster needs. */
  private static final List<String> OURS = Arrays.asList("hbase", "hive");

  private static final String PROVIDER = "io.yarnapp.hadoop.security.TokenProvider";

  private TokenNames() {}

  public static void check(AppSpec spec) {
    for (String name : spec.tokens()) {
      if (!OURS.contains(name) && !known().contains(name)) {
        throw new Refusal(
            "no token provider is named \"" + name + "\"; found: " + String.join(", ", known()));
      }
    }
  }

  private static Set<String> known() {
    Set<String> names = new TreeSet<>(OURS);
    try {
      Class<? extends Named> provider = Class.forName(PROVIDER).asSubclass(Named.class);
      ServiceLoader.load(provider, provider.getClassLoader())
          .forEach(found -> names.add(found.name()));
    } catch (ClassNotFoundException withoutHadoop) {
      // There can be no other provider.
    }
    return names;
  }

  /** What a token provider is to code that has no Hadoop. */
  public interface Named {
    /** Returns the name that a spec gives to {@link AppSpec.Builder#token}. */
    String name();
  }
}
