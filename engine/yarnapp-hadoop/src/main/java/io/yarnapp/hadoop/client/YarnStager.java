package io.yarnapp.hadoop.client;

import io.yarnapp.AppSpec;
import io.yarnapp.UploadListener;
import io.yarnapp.core.Threads;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.hadoop.storage.StagingPaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Stages a spec's files in the user's cache on the cluster. */
final class YarnStager implements Stager {
  final FileCache cache;
  private final ClusterSession session;
  private final Map<String, Runnable> atRelease = new ConcurrentHashMap<>();

  YarnStager(ClusterSession session) {
    this.session = session;
    cache = new FileCache(session.home.store);
  }

  @Override
  public List<ShippedFile> stage(AppSpec spec, UploadListener listener) throws IOException {
    return cache.stage(SpecFiles.of(spec, session.home.files, true), listener);
  }

  @Override
  public boolean has(ShippedFile staged) throws IOException {
    try {
      session.home.files.status(staged.location);
      return true;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public void hold(List<ShippedFile> staged) throws IOException {
    cache.hold(staged);
  }

  /** Sets what else to do once an application is gone. */
  void onRelease(String application, Runnable action) {
    atRelease.put(application, action);
  }

  @Override
  public void release(String application) throws IOException {
    Optional.ofNullable(atRelease.remove(application)).ifPresent(Threads::execute);
    session.home.store.delete(StagingPaths.of(application, session.user));
  }

  @Override
  public String stagingFolder() {
    return StagingPaths.folder(session.user);
  }

  @Override
  public String stagingName(String application) {
    return StagingPaths.name(application);
  }
}
