package io.yarnapp.core.pool;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.record.RunIds;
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
 * when the run has ended.
 */
final class PoolQueue {
  private static final String SEALED = ".sealed";

  private final Store store;
  private final String inbox;
  private final String workers;

  PoolQueue(Store store, String folder) {
    this.store = store;
    inbox = folder + "/inbox";
    workers = folder + "/workers";
  }

  static String runOf(String offer) {
    return isSealed(offer) ? offer.substring(0, offer.length() - SEALED.length()) : offer;
  }

  static boolean isSealed(String offer) {
    return offer.endsWith(SEALED);
  }

  void create() throws IOException {
    store.makeFolder(inbox);
    store.makeFolder(workers);
  }

  void offer(String run) throws IOException {
    store.makeFolder(inbox + "/" + run);
  }

  void offer(String run, byte[] sealed) throws IOException {
    try {
      store.replace(inbox + "/" + run + SEALED, out -> out.write(sealed));
    } catch (FileNotFoundException | NoSuchFileException e) {
      Log.recovered("The pool has ended, as its state will show", e);
    }
  }

  void withdraw(RunRecord run) throws IOException {
    withdraw(run.id() + (run.secretNames().all().isEmpty() ? "" : SEALED));
  }

  void withdraw(String offer) throws IOException {
    store.delete(inbox + "/" + offer);
  }

  /** Returns the offers that no worker has, in the order of their runs' launch. */
  List<String> waiting() throws IOException {
    return store.list(inbox).stream()
        .map(item -> item.name)
        .filter(offer -> RunIds.isId(runOf(offer)))
        .collect(toList());
  }

  Roster roster() throws IOException {
    return new Roster(store.list(workers));
  }

  /** Returns the offers that wait and those that workers have. */
  List<String> all() throws IOException {
    List<String> offers = new ArrayList<>(waiting());
    offers.addAll(roster().offers());
    return offers;
  }

  void enlist(String container, String hint) throws IOException {
    store.makeFolder(workers + "/" + Roster.ofWorker(container, hint));
  }

  /** The worker ends when it sees this. */
  void dismiss(String container, String hint) throws IOException {
    store.delete(workers + "/" + Roster.ofWorker(container, hint));
  }

  /** Returns false if the offer has been withdrawn. */
  boolean assign(String offer, String container) throws IOException {
    return store.renameIfAbsent(inbox + "/" + offer, assignment(offer, container));
  }

  void giveBack(String offer, String container) throws IOException {
    if (!store.renameIfAbsent(assignment(offer, container), inbox + "/" + offer)) {
      finish(offer, container);
    }
  }

  void finish(String offer, String container) throws IOException {
    store.delete(assignment(offer, container));
  }

  Optional<byte[]> sealed(String offer, String container) throws IOException {
    return isSealed(offer) ? store.read(assignment(offer, container)) : Optional.empty();
  }

  private String assignment(String offer, String container) {
    return workers + "/" + Roster.ofAssignment(container, offer);
  }
}
