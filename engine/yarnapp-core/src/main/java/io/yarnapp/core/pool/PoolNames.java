package io.yarnapp.core.pool;

import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Register;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;

/**
 * Says which pool takes the runs of a name. Each name has a {@link Register} for each edition, so
 * clients that differ never replace each other's pools.
 */
final class PoolNames {
  static final String FOLDER = "names";

  private final Store store;

  PoolNames(Store store) {
    this.store = store;
  }

  Optional<String> holder(String name, String edition) throws IOException {
    return store.list(folder(name, edition)).stream().map(item -> item.name).findFirst();
  }

  /** Gives a pool its name if the expected pool, or none, still has it. */
  boolean take(PoolDefinition pool, Optional<String> expected) throws IOException {
    Register register = registerOf(pool);
    return expected.isPresent()
        ? register.pass(expected.get(), pool.id())
        : register.takeFree(register.draft(pool.folder(), pool.id()));
  }

  void release(PoolDefinition pool) throws IOException {
    registerOf(pool).release(pool.id());
  }

  /** Frees the names of pools whose folders are gone. */
  void sweep() throws IOException {
    for (Store.Item name : store.list(Folders.POOLS + "/" + FOLDER)) {
      String folder = Folders.POOLS + "/" + FOLDER + "/" + name.name;
      for (Store.Item holder : store.list(folder)) {
        if (!store.stat(PoolDefinition.folderOf(holder.name)).isPresent()) {
          new Register(store, folder).release(holder.name);
        }
      }
      store.deleteIfEmpty(folder);
    }
  }

  private Register registerOf(PoolDefinition pool) {
    return new Register(store, folder(pool.name(), pool.edition));
  }

  private static String folder(String name, String edition) {
    return Folders.POOLS + "/" + FOLDER + "/" + name + "@" + edition;
  }
}
