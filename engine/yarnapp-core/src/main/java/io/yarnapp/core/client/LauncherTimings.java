package io.yarnapp.core.client;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Durations;
import io.yarnapp.internal.Settings;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The waits that a launcher's settings can change. */
final class LauncherTimings {
  final Duration patience;
  final Duration submitGrace;
  final Duration silence;
  final Duration cacheExpiry;
  final Duration idleUser;
  final @Nullable Duration retention;

  LauncherTimings(Map<String, String> settings) {
    patience = read(settings, Settings.PATIENCE, "2m");
    submitGrace = read(settings, Settings.SUBMIT_GRACE, "10s");
    silence = read(settings, Settings.SILENCE, "15s");
    idleUser = read(settings, Settings.IDLE_USER, "1m");
    cacheExpiry = read(settings, Settings.CACHE_EXPIRY, "7d");
    retention =
        Settings.value(settings, Settings.RETENTION).isPresent()
            ? read(settings, Settings.RETENTION, "")
            : null;
  }

  private static Duration read(Map<String, String> settings, String name, String fallback) {
    try {
      return Durations.parse(Settings.value(settings, name).orElse(fallback));
    } catch (IllegalArgumentException e) {
      throw new YarnAppException("Cannot use the setting " + name + ". " + e.getMessage(), e);
    }
  }
}
