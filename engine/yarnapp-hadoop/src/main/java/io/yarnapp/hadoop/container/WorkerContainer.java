package io.yarnapp.hadoop.container;

import io.yarnapp.Size;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.PoolWorker;
import io.yarnapp.core.pool.WorkerSession;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.hadoop.storage.UserFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** A worker's container. From one run to the next it keeps only its clients and its cache. */
public final class WorkerContainer extends ContainerSession implements WorkerSession {
  private static final Size DEFAULT_CACHE_SIZE = Size.ofGibibytes(2);

  private final Path runs = folder.resolve("runs");
  private final FileCache shared;
  private final WorkerCache cache;
  private final Optional<String> task;
  private long served;

  /** Takes the backend's own name for the work in it, if it has one. */
  public WorkerContainer(ContainerClients clients, Optional<String> task) throws IOException {
    super(clients);
    this.task = task;
    shared = new FileCache(clients.home.store);
    cache = new WorkerCache(folder.resolve("cache"), DEFAULT_CACHE_SIZE.bytes());
  }

  /** Serves the instances of the application's own run, as {@link PoolWorker#run} does. */
  public boolean serveOwnRun() throws IOException, InterruptedException {
    try (Hints hints = clients.openHints()) {
      return serve(
          new PoolWorker(
              clients.home.store,
              clients.ownRun(),
              clients.workersFolder(),
              this,
              hints,
              Ticker.SYSTEM));
    }
  }

  /**
   * Runs a worker here, and does not return in a container that is being killed: its shutdown hook
   * has yet to note that the program has stopped.
   */
  public boolean serve(PoolWorker worker) throws InterruptedException {
    boolean dismissed = worker.run();
    while (beingKilled()) {
      Thread.sleep(1000);
    }
    return dismissed;
  }

  @Override
  public Optional<String> task() {
    return task;
  }

  @Override
  public SecretValues secrets() {
    return clients.secrets;
  }

  @Override
  public void supervise(Journal journal, SecretValues secrets) throws InterruptedException {
    ContainerProgramHost host =
        new ContainerProgramHost(
            clients,
            runs.resolve(Long.toString(served++)),
            ContainerClients.servesOneRun()
                ? new NodeCache(folder, journal.known(), clients.home.files)
                : file -> fetch(file, secrets),
            secrets,
            progress -> {});
    new Supervisor(journal, this, host).run();
  }

  private Path fetch(ShippedFile file, SecretValues secrets) throws IOException {
    boolean immutable = shared.holds(file);
    if (immutable || secrets.settings.isEmpty()) {
      return cache.get(file, immutable, clients.home.files);
    }
    // The file may be in a store that only this run's credentials open.
    Configuration conf = new Configuration(clients.conf);
    secrets.settings.forEach(conf::set);
    try (UserFolder own = UserFolder.ofShipped(conf, clients.home.user)) {
      return cache.get(file, false, own.files);
    }
  }

  @Override
  public boolean tidy() {
    try {
      LocalFiles.deleteTree(runs);
      cache.trim();
      return true;
    } catch (IOException e) {
      Log.warn("Cannot remove what a run has left", e);
      return false;
    }
  }
}
