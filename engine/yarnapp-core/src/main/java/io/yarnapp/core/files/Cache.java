package io.yarnapp.core.files;

import io.yarnapp.UploadListener;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * A user's shipped files, by content. A file is published whole and never changed, because nodes
 * cache it by its path and modification time.
 */
public final class Cache {

  /** The use of a file is noted at most this often. */
  private static final long USE_MILLIS = 3_600_000;

  private static final String TRASH = Folders.CACHE + "/.trash";
  private static final int MAX_EVICTIONS = 5;
  private static final Digests DIGESTS = Digests.ofUser();

  private final Store store;

  public Cache(Store store) {
    this.store = store;
  }

  /** Uploads the local files that the cache lacks, and returns all with their new locations. */
  public List<Shipment> stage(List<Shipment> sources, UploadListener listener) throws IOException {
    List<Shipment> staged = new ArrayList<>();
    Map<String, Parcel> missing = new LinkedHashMap<>();
    for (Shipment source : sources) {
      if (Sources.isRemote(source.location)) {
        staged.add(source);
        continue;
      }
      Path path = Paths.get(source.location);
      boolean folder = Files.isDirectory(path);
      Parcel parcel = parcel(source, path, folder);
      if (!has(parcel)
          && missing.put(parcel.name, parcel) == null
          && source.kind == Shipment.Kind.ARCHIVE) {
        Archives.check(path);
      }
      // YARN ships only files, so a folder travels as an archive.
      Shipment.Kind kind =
          folder && source.kind == Shipment.Kind.FILE ? Shipment.Kind.ARCHIVE : source.kind;
      staged.add(new Shipment(kind, source.name, store.locate(pathOf(parcel))));
    }
    DIGESTS.save();
    long total = missing.values().stream().mapToLong(parcel -> parcel.size).sum();
    AtomicLong sent = new AtomicLong();
    for (Parcel parcel : missing.values()) {
      upload(parcel, count -> listener.uploaded(sent.addAndGet(count), total));
    }
    return staged;
  }

  /** Uploads a parcel unless the cache has it, and returns its location. */
  public String put(Parcel parcel) throws IOException {
    if (!has(parcel)) {
      upload(parcel, count -> {});
    }
    return store.locate(pathOf(parcel));
  }

  /**
   * Stops every eviction that has not seen the caller's record. Call it after the record is
   * written: a file that is there afterwards stays for as long as the run lives.
   */
  public void protect() throws IOException {
    store.delete(TRASH);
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
        if (store.move(Folders.CACHE + "/" + left.get(i), trash + "/" + left.get(i))) {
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

  private static Parcel parcel(Shipment source, Path path, boolean folder) throws IOException {
    if (source.kind == Shipment.Kind.JAR) {
      return folder ? Parcel.ofClasses(path, DIGESTS) : Parcel.ofFile(path, ".jar", DIGESTS);
    }
    // A file that is not to be unpacked has not been checked, and so must not pass for an archive.
    String suffix = source.kind == Shipment.Kind.ARCHIVE ? Archives.suffix(source.location) : "";
    return folder ? Parcel.ofFolder(path, DIGESTS) : Parcel.ofFile(path, suffix, DIGESTS);
  }

  private boolean has(Parcel parcel) throws IOException {
    Optional<Store.Item> item = store.stat(pathOf(parcel));
    long now = System.currentTimeMillis();
    if (item.isPresent() && now - item.get().used > USE_MILLIS) {
      try {
        store.markUsed(pathOf(parcel), now);
      } catch (FileNotFoundException | NoSuchFileException cleaned) {
        return false;
      }
    }
    return item.isPresent();
  }

  private void upload(Parcel parcel, LongConsumer progress) throws IOException {
    store.makeFolder(Folders.CACHE);
    // The loser of a race has the same bytes as the winner.
    store.create(pathOf(parcel), out -> parcel.writer.writeTo(out, progress));
  }

  private static String pathOf(Parcel parcel) {
    return Folders.CACHE + "/" + parcel.name;
  }

  /** Reads the records, and returns those of the names that no live run needs. */
  @FunctionalInterface
  public interface Judge {
    List<String> unneeded(List<String> names) throws IOException;
  }
}
