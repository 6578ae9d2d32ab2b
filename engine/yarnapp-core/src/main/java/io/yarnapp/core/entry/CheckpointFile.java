package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;

/** The file in which an attempt keeps the checkpoint that it saved last. */
public final class CheckpointFile {
  private CheckpointFile() {}

  public static Store.Content of(int format, String value) {
    return new ChecksummedFile(format, new Fields().put("value", value))::writeTo;
  }

  public static Optional<String> read(ReadableStore store, String path) throws IOException {
    return ChecksummedFile.read(store, path, Collections.emptySet())
        .map(file -> file.fields.text("value"));
  }
}
