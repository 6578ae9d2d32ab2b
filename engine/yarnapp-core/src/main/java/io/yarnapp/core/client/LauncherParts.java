package io.yarnapp.core.client;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.cleaning.BackgroundCleaner;
import io.yarnapp.core.cleaning.Cleaner;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.pool.ClientHints;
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
  final ClientHints hints;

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
    this.hints = new ClientHints();
    this.router = new Router(store, stager, dispatcher, hints, timings.submitGrace, ticker);
  }

  /** Returns the parts for a user for whom a launcher acts. */
  LauncherParts(LauncherParts launchers, UserPlace place) {
    store = place.store;
    stager = place.stager;
    dispatcher = place.dispatcher;
    timings = launchers.timings;
    settings = launchers.settings.forAnotherUser();
    ticker = launchers.ticker;
    hints = launchers.hints;
    router = new Router(store, stager, dispatcher, hints, timings.submitGrace, ticker);
  }

  Cleaner cleaner(Duration olderThan, boolean dryRun) {
    return new Cleaner(store, stager, dispatcher, ticker, olderThan, dryRun);
  }

  BackgroundCleaner backgroundCleaner() {
    return new BackgroundCleaner(
        store, ticker, age -> cleaner(age, false), timings.cacheExpiry, timings.retention);
  }
}
