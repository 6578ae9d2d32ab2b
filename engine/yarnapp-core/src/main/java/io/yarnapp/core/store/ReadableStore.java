package io.yarnapp.core.store;

import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;

/**
 * One user's folder of records, for code that must not change it. Paths are relative to it and use
 * {@code /}.
 */
public interface ReadableStore {
  /** Returns a path's full location, for messages and for containers. */
  String locate(String path);

  /** Names what answers for the files, at the start of a sentence. */
  default String server() {
    return "The file system of " + locate("");
  }

  /** Returns a file's or folder's attributes, if it exists. */
  Optional<Store.Item> stat(String path) throws IOException;

  /** Returns a folder's entries in order of name; none if it is absent. */
  List<Store.Item> list(String folder) throws IOException;

  /**
   * Opens a file at an offset, if it exists. Of one that is being written, the stream ends where
   * the last flush did or, if it is long, sooner; open it again for the rest.
   */
  Optional<InputStream> open(String path, long offset) throws IOException;

  /** Returns how many bytes readers can see of a file, even an open one; 0 if it is absent. */
  long length(String path) throws IOException;

  /** Returns a small file's content, if it exists. */
  default Optional<byte[]> read(String path) throws IOException {
    Optional<InputStream> in = open(path, 0);
    return in.isPresent() ? Optional.of(LocalFiles.drain(in.get())) : Optional.empty();
  }

  /**
   * Returns whether an error says that the user has no right to a file, which waiting will not
   * change.
   */
  default boolean isDenial(Throwable error) {
    return error instanceof AccessDeniedException;
  }
}
