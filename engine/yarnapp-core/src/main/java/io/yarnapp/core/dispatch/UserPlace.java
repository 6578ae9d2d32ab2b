package io.yarnapp.core.dispatch;

import io.yarnapp.core.store.Store;

/** What a backend opens for one of the users for whom a launcher acts. */
public final class UserPlace {
  public final Store store;
  public final Stager stager;

  /** It is never closed. */
  public final Dispatcher dispatcher;

  /** Closes the user's clients. It runs once nothing refers to the store, so it must not itself. */
  public final Runnable release;

  public UserPlace(Store store, Stager stager, Dispatcher dispatcher, Runnable release) {
    this.store = store;
    this.stager = stager;
    this.dispatcher = dispatcher;
    this.release = release;
  }
}
