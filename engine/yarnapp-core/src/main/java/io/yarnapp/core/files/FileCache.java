package io.yarnapp.core.files;

import static java.util.stream.Collectors.toList;

import io.yarnapp.UploadListener;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * A user's shipped files, by content. A file is published whole and never changed, because nodes
 * cache it by its path and modification time.
 */
public final class FileCache {

  /** The use of a file is noted at most this often. */
  private static final long USE_MILLIS = 3_600_000;

  private static final String TRASH = Folders.CACHE + "/.trash";
  private static final int MAX_EVICTIONS = 5;

  private final Store store;

  private final CacheMemory memory = new CacheMemory(Ticker.SYSTEM);

  public FileCache(Store store) {
    this.store = store;
  }

  /** Uploads the local files that the cache lacks, and returns all with their new locations. */
  public List<ShippedFile> stage(List<ShippedFile> sources, UploadListener listener)
      throws IOException {
    List<ShippedFile> staged = new ArrayList<>();
    Map<String, CacheContent> missing = new LinkedHashMap<>();
    Set<String> present = knownPresent(sources);
    for (ShippedFile source : sources) {
      if (SpecFiles.isRemote(source.location)) {
        staged.add(source);
        continue;
      }
      Path path = Paths.get(source.location);
      boolean folder = Files.isDirectory(path);
      CacheContent content = contentOf(source, path, folder);
      if (!has(content.name, present)
          && missing.put(content.name, content) == null
          && source.kind == ShippedFile.Kind.ARCHIVE) {
        Archives.check(path);
      }
      // YARN ships only files, so a folder travels as an archive.
      ShippedFile.Kind kind =
          folder && source.kind == ShippedFile.Kind.FILE ? ShippedFile.Kind.ARCHIVE : source.kind;
      staged.add(new ShippedFile(kind, source.name, store.locate(pathOf(content))));
    }
    Digests.OF_USER.save();
    long total = missing.values().stream().mapToLong(content -> content.size).sum();
    AtomicLong sent = new AtomicLong();
    for (CacheContent content : missing.values()) {
      upload(content, count -> listener.uploaded(sent.addAndGet(count), total));
    }
    return staged;
  }

  /** Uploads a content unless the cache has it, and returns its location. */
  public String put(CacheContent content) throws IOException {
    if (!has(content.name)) {
      upload(content, count -> {});
    }
    return store.locate(pathOf(content));
  }

  /**
   * Stops every eviction that has not seen the caller's record. Call it after the record is
   * written: a file that is there afterwards stays for as long as the run lives.
   */
  public void protect() throws IOException {
    store.delete(TRASH);
  }

  /**
   * As {@link #protect}, and then throws {@link FileNotFoundException} if one of these has gone
   * from the cache.
   */
  public void hold(List<ShippedFile> staged) throws IOException {
    List<ShippedFile> cached = staged.stream().filter(this::holds).collect(toList());
    if (cached.isEmpty()) {
      return;
    }
    protect();
    Set<String> present = knownPresent(cached);
    for (ShippedFile file : cached) {
      if (!has(file.storedName(), present)) {
        throw new FileNotFoundException(file.location);
      }
    }
  }

  /** Returns whether a file's location is in this cache, where its name stands for its content. */
  public boolean holds(ShippedFile file) {
    return file.location.equals(store.locate(Folders.CACHE) + "/" + file.storedName());
  }

  /** It takes a call, and so is of use only for several files. */
  private Set<String> knownPresent(List<ShippedFile> files) throws IOException {
    return files.size() < 2
        ? new HashSet<>()
        : memory.namesAt(store.stat(Folders.CACHE).map(folder -> folder.modified).orElse(0L));
  }

  private boolean has(String name, Set<String> present) throws IOException {
    if (!present.contains(name) && has(name)) {
      present.add(name);
    }
    return present.contains(name);
  }

  /**
   * Removes the files that the judge lets go, and returns how many. They leave through a folder
   * that is made before the judge reads the records, and that {@link #protect} takes away.
   */
  public int evict(List<String> candidates, Judge judge) throws IOException {
    int evicted = 0;
    List<String> left = candidates;
    for (int round = 0; round < MAX_EVICTIONS && !left.isEmpty(); round++) {
      String trash = TRASH + "/" + Hashes.nonce();
      store.makeFolder(trash);
      left = new ArrayList<>(judge.unneeded(left));
      for (int i = left.size() - 1; i >= 0; i--) {
        if (store.renameReplacing(Folders.CACHE + "/" + left.get(i), trash + "/" + left.get(i))) {
          evicted++;
        } else if (!store.stat(trash).isPresent()) {
          break;
        }
        left.remove(i);
      }
      store.delete(trash);
    }
    return evicted;
  }

  private static CacheContent contentOf(ShippedFile source, Path path, boolean folder)
      throws IOException {
    if (source.kind == ShippedFile.Kind.JAR) {
      return folder
          ? CacheContent.ofClasses(path, Digests.OF_USER)
          : CacheContent.ofFile(path, ".jar", Digests.OF_USER);
    }
    // A file that is not to be unpacked has not been checked, and so must not pass for an archive.
    String suffix = source.kind == ShippedFile.Kind.ARCHIVE ? Archives.suffix(source.location) : "";
    return folder
        ? CacheContent.ofFolder(path, Digests.OF_USER)
        : CacheContent.ofFile(path, suffix, Digests.OF_USER);
  }

  private boolean has(String name) throws IOException {
    String path = Folders.CACHE + "/" + name;
    Optional<Store.Item> item = store.stat(path);
    long now = System.currentTimeMillis();
    if (item.isPresent() && now - item.get().used > USE_MILLIS) {
      try {
        store.markUsed(path, now);
      } catch (FileNotFoundException | NoSuchFileException cleaned) {
        return false;
      }
    }
    return item.isPresent();
  }

  private void upload(CacheContent content, LongConsumer progress) throws IOException {
    store.makeFolder(Folders.CACHE);
    // The loser of a race has the same bytes as the winner.
    store.create(pathOf(content), out -> content.writer.writeTo(out, progress));
  }

  private static String pathOf(CacheContent content) {
    return Folders.CACHE + "/" + content.name;
  }

  /** Reads the records, and returns those of the names that no live run needs. */
  @FunctionalInterface
  public interface Judge {
    List<String> unneeded(List<String> names) throws IOException;
  }
}
