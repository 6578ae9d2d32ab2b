package io.yarnapp.core.files;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Bytes for the cache, named by their content. */
public final class Parcel {
  final String name;
  final long size;
  final Writer writer;

  private Parcel(String name, long size, Writer writer) {
    this.name = name;
    this.size = size;
    this.writer = writer;
  }

  /** Returns a parcel of bytes in memory. */
  public static Parcel of(byte[] bytes, String suffix) {
    String digest = Hashes.hex(Hashes.sha256().digest(bytes));
    return new Parcel(digest + suffix, bytes.length, (out, progress) -> out.write(bytes));
  }

  static Parcel ofFile(Path file, String suffix, Digests digests) throws IOException {
    String digest = digests.of(file);
    return new Parcel(
        digest + suffix, Files.size(file), (out, progress) -> copy(file, digest, out, progress));
  }

  /** Returns a zip of the folder's entries that pass the filter. */
  static Parcel ofFolder(Path folder, Predicate<Path> filter, String suffix, Digests digests)
      throws IOException {
    SortedMap<String, String> entries = new TreeMap<>();
    long size = 0;
    try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : walk.skip(1).filter(filter).collect(toList())) {
        if (Files.isDirectory(path)) {
          entries.put(folder.relativize(path) + "/", "");
        } else if (Files.isRegularFile(path)) {
          entries.put(folder.relativize(path).toString(), digests.of(path));
          size += Files.size(path);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    StringBuilder listing = new StringBuilder("folder");
    entries.forEach(
        (name, digest) -> listing.append('\0').append(name).append('\0').append(digest));
    return new Parcel(
        Hashes.sha256(listing.toString()) + suffix,
        size,
        (out, progress) -> zip(folder, entries, out, progress));
  }

  private static void zip(
      Path folder, Map<String, String> entries, OutputStream out, LongConsumer progress)
      throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        if (!entry.getValue().isEmpty()) {
          copy(folder.resolve(entry.getKey()), entry.getValue(), zip, progress);
        }
      }
    }
  }

  // Other bytes under this name would be served to every later launch of the original.
  private static void copy(Path file, String digest, OutputStream out, LongConsumer progress)
      throws IOException {
    if (!Digests.copy(file, out, progress).equals(digest)) {
      throw new Refusal("a file changed while it was being uploaded: " + file);
    }
  }

  @FunctionalInterface
  interface Writer {
    void writeTo(OutputStream out, LongConsumer progress) throws IOException;
  }
}
