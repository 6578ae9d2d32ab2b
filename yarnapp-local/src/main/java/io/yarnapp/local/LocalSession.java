package io.yarnapp.local;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.process.Reaper;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.Store;
import io.yarnapp.core.supervisor.NodeSession;
import io.yarnapp.core.supervisor.ProgramHost;
import io.yarnapp.core.supervisor.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** One local application: a supervisor's thread and its folder. */
final class LocalSession implements NodeSession {
  /** The applications of all launchers in this JVM, which may share one record. */
  private static final Set<String> RUNNING = ConcurrentHashMap.newKeySet();

  private final Journal journal;
  private final String application;
  private final Path folder;
  private final Store store;
  private final ClassLoader loader;
  private final Reaper.Setup reaper;
  final SecretValues secrets;
  private final CountDownLatch ended = new CountDownLatch(1);

  LocalSession(
      Store store,
      Journal journal,
      String application,
      Path folder,
      AppSpec given,
      Reaper.Setup reaper) {

    this.journal = journal;
    this.application = application;
    this.folder = folder;
    this.store = store;
    this.reaper = reaper;
    loader = given.classLoader();
    secrets = SecretValues.of(journal.known(), given);
  }

  static boolean isRunning(String application) {
    return RUNNING.contains(application);
  }

  void begin(Runnable atEnd) {
    RUNNING.add(application);
    Runnable supervise =
        () -> {
          try {
            if (journal.known().hasInstances()) {
              new LocalWorkers(store, journal, this).run();
            } else {
              new Supervisor(journal, this, hostIn("")).run();
            }
            LocalFiles.deleteTree(folder);
          } catch (IOException | InterruptedException | YarnAppException e) {
            Log.warn("The local supervisor of " + journal.known().id() + " failed", e);
          } finally {
            RUNNING.remove(application);
            atEnd.run();
            ended.countDown();
          }
        };
    Threads.spawn("local-supervisor", supervise);
  }

  /** Returns a host whose attempts lie in a folder of this name. */
  ProgramHost hostIn(String name) {
    return new LocalProgramHost(folder.resolve(name), loader, secrets, reaper);
  }

  /** Removes such a folder, and returns false if it could not. */
  boolean tidy(String name) {
    try {
      LocalFiles.deleteTree(folder.resolve(name));
      return true;
    } catch (IOException e) {
      Log.warn("Cannot remove what an instance has left", e);
      return false;
    }
  }

  void cancel() {
    try {
      journal.update(JournalRules::cancel);
    } catch (IOException e) {
      Log.warn("Cannot cancel the run " + journal.known().id(), e);
    }
  }

  void awaitEnd() {
    try {
      ended.await(journal.known().spec().gracePeriod().plusSeconds(15).toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String application() {
    return application;
  }

  @Override
  public String container() {
    return "container_" + application;
  }

  @Override
  public String host() {
    return "localhost";
  }
}
