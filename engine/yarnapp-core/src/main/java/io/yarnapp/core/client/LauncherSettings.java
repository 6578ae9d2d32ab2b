package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Rerun;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.SecretNames;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.internal.Settings;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a launcher adds to its callers' specs. Its credentials among that reach no record. */
final class LauncherSettings {
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Dispatcher dispatcher;
  private final Map<String, String> all;

  /** Whether runs may have this process's credentials, variables and keytab. */
  private final boolean ownUser;

  LauncherSettings(Map<String, String> all, Dispatcher dispatcher) {
    this(all, dispatcher, !dispatcher.isProxy());
  }

  private LauncherSettings(Map<String, String> all, Dispatcher dispatcher, boolean ownUser) {
    this.ownUser = ownUser;
    this.dispatcher = dispatcher;
    this.all = new HashMap<>(all);
    settings.putAll(all);
    settings.keySet().removeIf(name -> name.startsWith("yarnapp."));
  }

  LauncherSettings forAnotherUser() {
    return new LauncherSettings(all, dispatcher, false);
  }

  /** Returns the spec with the launcher's settings below its own. */
  AppSpec addTo(AppSpec spec) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.keySet().removeAll(dispatcher.credentialNames().among(settings).keySet());
    own.putAll(credentials());
    own.keySet().removeAll(spec.settings().keySet());
    AppSpec.Builder merged = spec.toBuilder();
    own.forEach(merged::setting);
    // A run that names no queue goes to its pool in any.
    if (!spec.queue().isPresent() && !spec.pool().isPresent()) {
      dispatcher.defaultQueue().ifPresent(merged::queue);
    }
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
      String value = given.environment().getOrDefault(name, ownUser ? System.getenv(name) : null);
      if (value != null) {
        full.secretEnv(name, value);
      }
    }
    return full.build();
  }

  /**
   * Returns an ended run's spec for its next run. Values that are not given come from this process,
   * as does a keytab.
   */
  AppSpec forRerun(RunRecord run, Map<String, String> values) {
    SecretNames names = run.secretNames();
    AppSpec.Builder spec =
        run.spec().toBuilder().rerun(run.spec().key().isPresent() ? Rerun.FINISHED : Rerun.NEVER);
    values.forEach((name, value) -> {
      if (!names.all().contains(name)) {
        throw new Refusal("it has no secret named \"" + name + "\"; found: " + names.all());
      }
      if (names.secrets.contains(name)) {
        spec.secret(name, value);
      }
      if (names.variables.contains(name)) {
        spec.secretEnv(name, value);
      }
      if (names.settings.contains(name)) {
        spec.setting(name, value);
      }
    });
    if (names.keytab && ownUser) {
      Settings.value(all, Settings.PRINCIPAL)
          .ifPresent(principal ->
              Settings.value(all, Settings.KEYTAB)
                  .ifPresent(file -> spec.keytab(principal, Paths.get(file))));
    }
    AppSpec full = complete(spec.build(), run);
    if (!names.areAllIn(full)) {
      throw new Refusal(
          "no record holds its secrets; give these again, to rerun() or with --secret: "
              + String.join(", ", names.missingFrom(full)));
    }
    return full;
  }

  private Map<String, String> credentials() {
    return ownUser
        ? dispatcher.credentials(dispatcher.credentialNames().among(settings))
        : Collections.emptyMap();
  }
}
