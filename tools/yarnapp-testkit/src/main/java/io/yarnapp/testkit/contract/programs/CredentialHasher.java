package io.yarnapp.testkit.contract.programs;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reports what it finds under each name given, as a setting, in Hadoop's configuration and as a
 * variable.
 */
public final class CredentialHasher implements YarnApplication {
  @Override
  public void execute(String... args) {
    Stage.enter(args);
    AppContext context = AppContext.current();
    Configuration conf = new Configuration();
    for (String name : Arrays.asList(args).subList(1, args.length)) {
      // Results are stored, so they must not give the values away.
      context.result(
          name, hash(context.setting(name).orElse(null), conf.get(name), System.getenv(name)));
    }
  }

  public static String hash(
      @Nullable String setting, @Nullable String configured, @Nullable String variable) {
    return String.valueOf(Objects.hash(setting, configured, variable));
  }
}
