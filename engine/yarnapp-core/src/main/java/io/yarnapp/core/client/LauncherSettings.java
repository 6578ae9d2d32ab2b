package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.record.RunRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a launcher adds to its callers' specs. Its credentials among that reach no record. */
final class LauncherSettings {
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Dispatcher dispatcher;

  LauncherSettings(Map<String, String> all, Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    settings.putAll(all);
    settings.keySet().removeIf(name -> name.startsWith("yarnapp."));
  }

  /** Returns the spec with the launcher's settings below its own. */
  AppSpec addTo(AppSpec spec) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.keySet().removeAll(dispatcher.credentialNames().among(settings).keySet());
    own.putAll(credentials());
    own.keySet().removeAll(spec.settings().keySet());
    AppSpec.Builder merged = spec.toBuilder();
    own.forEach(merged::setting);
    return merged.build();
  }

  Set<String> credentialsIn(AppSpec spec) {
    return dispatcher.credentialNames().among(spec.settings()).keySet();
  }

  /** Adds the values that a run's record lacks and that this process has under the same names. */
  AppSpec complete(AppSpec given, RunRecord run) {
    if (run.secretNames().areAllIn(given)) {
      return given;
    }
    AppSpec.Builder full = given.toBuilder();
    credentials()
        .forEach((name, value) -> full.setting(name, given.settings().getOrDefault(name, value)));
    for (String name : run.secretNames().variables) {
      String value = given.environment().getOrDefault(name, System.getenv(name));
      if (value != null) {
        full.secretEnv(name, value);
      }
    }
    return full.build();
  }

  private Map<String, String> credentials() {
    return dispatcher.credentials(dispatcher.credentialNames().among(settings));
  }
}
