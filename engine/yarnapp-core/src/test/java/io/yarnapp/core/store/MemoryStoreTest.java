package io.yarnapp.core.store;

import io.yarnapp.core.Ticker;

class MemoryStoreTest extends StoreContract {
  @Override
  protected Store newStore() {
    return new MemoryStore(Ticker.SYSTEM);
  }
}
