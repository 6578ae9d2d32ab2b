package io.yarnapp.core.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.UploadListener;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCacheTest {
  @TempDir Path folder;
  private final AtomicLong uploaded = new AtomicLong();

  private Store store() throws IOException {
    return new DiskStore(folder.resolve("store"));
  }

  private String stage(Path file, UploadListener listener) throws IOException {
    return new FileCache(store())
        .stage(List.of(new ShippedFile(ShippedFile.Kind.FILE, "name", file.toString())), listener)
        .get(0)
        .location;
  }

  private String stage(Path file) throws IOException {
    uploaded.set(0);
    return stage(file, (sent, total) -> uploaded.set(sent));
  }

  @Test
  void theSameContentIsUploadedOnce() throws IOException {
    String first = stage(Files.writeString(folder.resolve("a"), "content"));
    assertThat(uploaded).hasValue(7);

    assertThat(stage(Files.writeString(folder.resolve("b"), "content"))).isEqualTo(first);
    assertThat(uploaded).hasValue(0);
  }

  @Test
  void aRememberedFileIsReadAgainAfterAChangeThatKeepsItsSizeAndTime() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "x".repeat(100_000));
    FileTime modified = Files.getLastModifiedTime(file);
    Path memory = folder.resolve("digests");
    org.awaitility.Awaitility.await()
        .until(() -> {
          Digests digests = new Digests(memory);
          digests.of(file);
          digests.save();
          return Files.exists(memory);
        });
    String before = new Digests(memory).of(file).name();

    Files.setLastModifiedTime(Files.writeString(file, "y".repeat(100_000)), modified);

    assertThat(new Digests(memory).of(file).name()).isNotEqualTo(before);
  }

  @Test
  void aFileThatChangesDuringItsUploadIsRefusedAndLeavesNothing() throws IOException {
    Path file = Files.write(folder.resolve("a"), new byte[200_000]);
    UploadListener meddler =
        (sent, total) -> {
          try {
            Files.writeString(file, "short");
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    assertThatThrownBy(() -> stage(file, meddler))
        .hasMessageContaining("changed while it was being uploaded");
    assertThat(store().list(Folders.CACHE)).isEmpty();
  }
}
