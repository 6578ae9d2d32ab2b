package io.yarnapp.core.dispatch;

import io.yarnapp.AppSpec;
import io.yarnapp.UploadListener;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.store.Folders;
import java.io.File;
import java.io.IOException;
import java.util.List;

/**
 * Puts a spec's files where a supervisor can get them. It is called from several threads, and fails
 * as a {@link Dispatcher} does.
 */
@FunctionalInterface
public interface Stager {
  /** Stages the files, and returns where each is. */
  List<ShippedFile> stage(AppSpec spec, UploadListener listener) throws IOException;

  /** Returns whether a file that was staged for an earlier run is still there. */
  default boolean has(ShippedFile staged) throws IOException {
    return new File(staged.location).exists();
  }

  /**
   * Keeps cleaners from the files of a run whose record is written.
   *
   * @throws java.io.FileNotFoundException if one has gone already
   */
  default void hold(List<ShippedFile> staged) throws IOException {}

  /** Removes what was staged for one application alone, which is gone. */
  default void release(String application) throws IOException {}

  /** Returns the folder of the store that holds one entry for each application's staging. */
  default String stagingFolder() {
    return Folders.STAGING;
  }

  /** Returns the name of an application's entry in that folder. */
  default String stagingName(String application) {
    return application;
  }
}
