package io.yarnapp.core.pool;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One pool's folder in the store. It holds only pointers to runs, so whatever becomes of it, their
 * records decide.
 */
public final class PoolFolder {
  final PoolQueue queue;

  private final Store store;
  private final String folder;

  public PoolFolder(Store store, String application) {
    this(PoolDefinition.folderOf(application), store);
  }

  private PoolFolder(String folder, Store store) {
    this.store = store;
    this.folder = folder;
    this.queue = new PoolQueue(store, folder);
  }

  /**
   * Returns the folder of the workers of one run's own application. It lies in that application's
   * staging, and so is removed with it.
   */
  public static PoolFolder ofRun(Store store, String path) {
    return new PoolFolder(path, store);
  }

  /** Returns the applications of all the pools that have a folder, dead ones too. */
  static List<String> applications(Store store) throws IOException {
    return store.list(Folders.POOLS).stream()
        .map(item -> item.name)
        .filter(name -> !name.equals(PoolNames.FOLDER) && !Store.isDraft(name))
        .collect(toList());
  }

  void create(PoolDefinition definition, PoolSize size) throws IOException {
    queue.create();
    note(PoolState.OPEN);
    note(PoolState.ofSize(1, size));
    store.replace(path(PoolState.DEFINITION), definition::writeTo);
  }

  public Optional<PoolDefinition> definition() throws IOException {
    return PoolDefinition.read(store, path(PoolState.DEFINITION));
  }

  PoolState state() throws IOException {
    return new PoolState(store.list(folder));
  }

  /** Returns how long ago it was defined, or else last changed, by the store's clock. */
  long ageMillis() throws IOException {
    Optional<Store.Item> defined = store.stat(path(PoolState.DEFINITION));
    Optional<Store.Item> item = defined.isPresent() ? defined : store.stat(folder);
    return item.isPresent() ? store.now(Folders.POOLS) - item.get().modified : Long.MAX_VALUE;
  }

  void announceMaster(int number, String hint) throws IOException {
    note(PoolState.ofMaster(number, hint));
  }

  void resize(PoolState seen, PoolSize size) throws IOException {
    note(PoolState.ofSize(seen.sizeVersion + 1, size));
    store.delete(path(PoolState.ofSize(seen.sizeVersion, seen.size)));
  }

  /**
   * Takes no more runs, and frees the name. A client looks at the state after its offer, and a
   * master at the offers after this, so one of the two sees the other.
   */
  void close(PoolDefinition definition) throws IOException {
    store.delete(path(PoolState.OPEN));
    new PoolNames(store).release(definition);
  }

  void remove() throws IOException {
    store.delete(folder);
  }

  private void note(String fact) throws IOException {
    store.makeFolder(path(fact));
  }

  private String path(String name) {
    return folder + "/" + name;
  }
}
