package io.yarnapp.core.client;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.cleaning.BackgroundCleaner;
import io.yarnapp.core.cleaning.Cleaner;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.store.Store;
import java.time.Duration;
import java.util.Map;

/** What a launcher's launches, reconcilers and cleaners all work with. */
final class LauncherParts {
  final Store store;
  final Stager stager;
  final Dispatcher dispatcher;
  final Router router;
  final LauncherTimings timings;
  final LauncherSettings settings;
  final Ticker ticker;

  LauncherParts(
      Store store,
      Stager stager,
      Dispatcher dispatcher,
      Map<String, String> settings,
      Ticker ticker) {
    this.store = store;
    this.stager = stager;
    this.dispatcher = dispatcher;
    this.timings = new LauncherTimings(settings);
    this.settings = new LauncherSettings(settings, dispatcher);
    this.ticker = ticker;
    this.router = new Router(store, stager, dispatcher, timings.submitGrace, ticker);
  }

  Cleaner cleaner(Duration olderThan, boolean dryRun) {
    return new Cleaner(store, stager, dispatcher, ticker, olderThan, dryRun);
  }

  BackgroundCleaner backgroundCleaner() {
    return new BackgroundCleaner(
        store, ticker, age -> cleaner(age, false), timings.cacheExpiry, timings.retention);
  }
}
