package io.yarnapp.core.pool;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The runs that a pool has been offered. An offer is named by its run, and is an empty folder or
 * else a file of sealed secrets. The master moves it from the inbox to a worker, who removes it
 * when the run has ended. An array's stays in the inbox, and the master gives workers its
 * instances.
 */
final class PoolQueue {

  private final Store store;
  private final String inbox;
  private final String workers;

  PoolQueue(Store store, String folder) {
    this.store = store;
    inbox = folder + "/inbox";
    workers = folder + "/workers";
  }

  void create() throws IOException {
    store.makeFolder(inbox);
    store.makeFolder(workers);
  }

  void offer(String offer) throws IOException {
    store.makeFolder(inbox + "/" + offer);
  }

  void offer(String offer, byte[] sealed) throws IOException {
    try {
      store.replace(inbox + "/" + offer, out -> out.write(sealed));
    } catch (FileNotFoundException | NoSuchFileException e) {
      Log.recovered("The pool has ended, as its state will show", e);
    }
  }

  void withdraw(RunRecord run) throws IOException {
    withdraw(Offers.of(run));
  }

  void withdraw(String offer) throws IOException {
    store.delete(inbox + "/" + offer);
  }

  /** Returns the offers that no worker has, in the order of their runs' launch. */
  List<String> waiting() throws IOException {
    return store.list(inbox).stream()
        .map(item -> item.name)
        .filter(Offers::isOfWholeRun)
        .collect(toList());
  }

  Roster roster() throws IOException {
    return new Roster(store.list(workers));
  }

  /** Returns the offers of whole runs that wait, and those that workers have. */
  List<String> all() throws IOException {
    List<String> offers = new ArrayList<>(waiting());
    offers.addAll(roster().offers());
    offers.removeIf(Offers::isInstance);
    return offers;
  }

  void enlist(String container, String hint) throws IOException {
    store.makeFolder(workers + "/" + Roster.ofWorker(container, hint));
  }

  /** The worker ends when it sees this. */
  void dismiss(String container, String hint) throws IOException {
    store.delete(workers + "/" + Roster.ofWorker(container, hint));
  }

  void label(String container, String label) throws IOException {
    store.makeFolder(workers + "/" + Roster.ofLabel(container, label));
  }

  void unlabel(String container, String label) throws IOException {
    store.delete(workers + "/" + Roster.ofLabel(container, label));
  }

  /** Returns false if the offer has been withdrawn. */
  boolean assign(String offer, String container) throws IOException {
    if (Offers.isInstance(offer)) {
      store.makeFolder(assignment(offer, container));
      return true;
    }
    return store.renameIfAbsent(inbox + "/" + offer, assignment(offer, container));
  }

  void giveBack(String offer, String container) throws IOException {
    if (Offers.isInstance(offer)
        || !store.renameIfAbsent(assignment(offer, container), inbox + "/" + offer)) {
      finish(offer, container);
    }
  }

  void finish(String offer, String container) throws IOException {
    store.delete(assignment(offer, container));
  }

  /** Returns the secrets of a run that a worker has, or of the array of its instance. */
  Optional<byte[]> sealed(RunRecord run, String container) throws IOException {
    return store.read(
        run.instance().isPresent()
            ? inbox + "/" + Offers.of(run)
            : assignment(Offers.of(run), container));
  }

  private String assignment(String offer, String container) {
    return workers + "/" + Roster.ofAssignment(container, offer);
  }
}
