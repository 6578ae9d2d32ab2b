package io.yarnapp.core.files;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.store.Store;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Bytes for the cache, named by their content. */
public final class CacheContent {
  public final String name;
  final long size;
  final Writer writer;

  private CacheContent(String name, long size, Writer writer) {
    this.name = name;
    this.size = size;
    this.writer = writer;
  }

  /** Returns a content of bytes in memory. */
  public static CacheContent of(byte[] bytes, String suffix) {
    String digest = Hashes.hex(Hashes.sha256().digest(bytes));
    return new CacheContent(digest + suffix, bytes.length, (out, progress) -> out.write(bytes));
  }

  /**
   * Returns a content that follows from some files alone. Its name is remembered across processes,
   * so it is made only to be uploaded.
   *
   * @param label tells it from others that are made of the same files
   */
  public static CacheContent madeOf(
      List<Path> sources, String label, String suffix, Store.Content content) throws IOException {
    FileStamp stamp = new FileStamp();
    for (Path source : sources) {
      FileStat is = FileStat.of(source);
      stamp.add(is.isFolder() ? FileStamp.of(source) : "", is);
    }
    Path name = sources.get(0).resolve(label);
    Digest digest = Digests.OF_USER.of(name, stamp, content);
    Digests.OF_USER.save();
    return new CacheContent(
        digest.name() + suffix, 0, (out, progress) -> digest.writeUnchanged(content, out, name));
  }

  static CacheContent ofFile(Path file, String suffix, Digests digests) throws IOException {
    Digest digest = digests.of(file);
    return new CacheContent(
        digest.name() + suffix,
        Files.size(file),
        (out, progress) -> copy(file, digest, new Counting(out, progress)));
  }

  /** Returns a plain tar of a folder, which a node unpacks as fast as it could copy the files. */
  static CacheContent ofFolder(Path folder, Digests digests) throws IOException {
    FolderTree tree = new FolderTree(folder);
    Store.Content tar = tree::writeTar;
    Digest digest = digests.of(folder, tree.stamp, tar);
    return new CacheContent(
        digest.name() + ".tar",
        tree.tarBytes(),
        (out, progress) -> digest.writeUnchanged(tar, new Counting(out, progress), folder));
  }

  /** Returns a jar of a folder of classes, without the jars at its top, which go on their own. */
  static CacheContent ofClasses(Path folder, Digests digests) throws IOException {
    SortedMap<String, Optional<Digest>> entries = new TreeMap<>();
    long size = 0;
    try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : walk.skip(1).collect(toList())) {
        if (Files.isDirectory(path)) {
          entries.put(folder.relativize(path) + "/", Optional.empty());
        } else if (Files.exists(path) && !Files.isRegularFile(path)) {
          throw FolderTree.unshippable(path.toString());
        } else if (Files.exists(path)
            && !(folder.equals(path.getParent()) && SpecFiles.isJar(path))) {
          entries.put(folder.relativize(path).toString(), Optional.of(digests.of(path)));
          size += Files.size(path);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    StringBuilder listing = new StringBuilder("folder");
    entries.forEach((name, digest) ->
        listing.append('\0').append(name).append('\0').append(digest.map(Digest::name).orElse("")));
    return new CacheContent(
        Hashes.sha256(listing.toString()) + ".jar",
        size,
        (out, progress) -> zip(folder, entries, out, progress));
  }

  private static void zip(
      Path folder, Map<String, Optional<Digest>> entries, OutputStream out, LongConsumer progress)
      throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, Optional<Digest>> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        if (entry.getValue().isPresent()) {
          copy(folder.resolve(entry.getKey()), entry.getValue().get(), new Counting(zip, progress));
        }
      }
    }
  }

  private static void copy(Path file, Digest digest, OutputStream out) throws IOException {
    digest.writeUnchanged(to -> Digests.copy(file, to), out, file);
  }

  private static final class Counting extends FilterOutputStream {
    private final LongConsumer progress;

    Counting(OutputStream out, LongConsumer progress) {
      super(out);
      this.progress = progress;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      progress.accept(length);
    }
  }

  @FunctionalInterface
  interface Writer {
    void writeTo(OutputStream out, LongConsumer progress) throws IOException;
  }
}
