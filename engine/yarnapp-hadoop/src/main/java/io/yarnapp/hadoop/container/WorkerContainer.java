package io.yarnapp.hadoop.container;

import io.yarnapp.Size;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.pool.WorkerSession;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.hadoop.storage.UserFolder;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** A pool's worker container. From one run to the next it keeps only its clients and its cache. */
public final class WorkerContainer extends ContainerSession implements WorkerSession {
  private static final Size DEFAULT_CACHE_SIZE = Size.ofGibibytes(2);

  private final Path runs = folder.resolve("runs");
  private final FileCache shared;
  private final WorkerCache cache;
  private long served;

  public WorkerContainer(ContainerClients clients) throws IOException {
    super(clients);
    shared = new FileCache(clients.home.store);
    cache = new WorkerCache(folder.resolve("cache"), DEFAULT_CACHE_SIZE.bytes());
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
            file -> fetch(file, secrets),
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
    try (UserFolder own = UserFolder.ofShipped(conf)) {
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
