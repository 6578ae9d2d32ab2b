package io.yarnapp.hadoop.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.Archives;
import io.yarnapp.core.files.FileStamp;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.storage.ClusterFiles;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A run's files in the NodeManager's cache, which all of a user's runs on the node share and any of
 * their programs could change. Before the first program gets a file, its {@link FileStamp} is
 * stored beside it; a file that no longer has that stamp is fetched again.
 */
final class NodeCache {

  private final Path container;
  private final ContainerLinks links;
  private final ClusterFiles files;

  NodeCache(Path container, RunRecord run, ClusterFiles files) {
    this.container = container;
    this.links = new ContainerLinks(run);
    this.files = files;
  }

  /**
   * Returns a file as it was shipped; for a compressed archive, if there is room, as a plain tar.
   */
  Path get(ShippedFile shipped) throws IOException {
    Path file = target(container.resolve(links.of(shipped)));
    if (!Files.exists(stampOf(file)) && Files.exists(file)) {
      seal(file);
    } else if (!isAsSealed(file)) {
      file = fetchAgain(shipped, file);
    }
    return shipped.kind == ShippedFile.Kind.ARCHIVE ? uncompressed(file) : file;
  }

  private static Path target(Path link) {
    try {
      return link.resolveSibling(Files.readSymbolicLink(link));
    } catch (IOException e) {
      throw new Refusal("the container has lost its files: " + Texts.cause(e), e);
    }
  }

  /** Mends the cache if it can be written, which also serves programs that are using the file. */
  private Path fetchAgain(ShippedFile shipped, Path cached) throws IOException {
    Path file =
        Files.isWritable(cached.resolveSibling("."))
            ? cached
            : container.resolve(Hashes.nonce() + cached.getFileName());
    Path draft = draftOf(file);
    try {
      files.fetch(shipped.location, draft);
      if (Files.isDirectory(draft) || Files.isDirectory(file)) {
        LocalFiles.deleteTree(file);
      }
      publish(draft, file);
      return file;
    } catch (IOException e) {
      LocalFiles.deleteTree(draft);
      if (e instanceof FileNotFoundException || !HadoopErrors.isOutage(e)) {
        throw new Refusal(
            "a program has changed the node's copy of "
                + shipped.location
                + ", which cannot be fetched again: "
                + Texts.cause(e),
            e);
      }
      throw e;
    }
  }

  /** Inflating takes many times as long as copying, so it is done once on each node. */
  private static Path uncompressed(Path archive) {
    Path tar = archive.resolveSibling(archive.getFileName() + ".tar");
    Path draft = draftOf(tar);
    try {
      if (isAsSealed(tar)) {
        return tar;
      }
      if (!Archives.isCompressed(archive) || !LocalFiles.hasRoomToSpare(archive)) {
        return archive;
      }
      try (OutputStream out = Files.newOutputStream(draft)) {
        Archives.writePlainTar(archive, out);
      }
      publish(draft, tar);
      return tar;
    } catch (IOException e) {
      // If the archive is at fault, unpacking it says so.
      Log.recovered("Cannot keep " + tar, e);
      draft.toFile().delete();
      return archive;
    }
  }

  private static void publish(Path draft, Path file) throws IOException {
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    seal(file);
  }

  private static void seal(Path file) {
    try {
      Path draft = Files.write(draftOf(file), FileStamp.of(file).getBytes(UTF_8));
      Files.move(draft, stampOf(file), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // As in Docker, where the cache is read-only for the program too.
      Log.recovered("Cannot seal " + file, e);
    }
  }

  private static boolean isAsSealed(Path file) {
    try {
      return FileStamp.of(file).equals(new String(Files.readAllBytes(stampOf(file)), UTF_8));
    } catch (IOException | Refusal changed) {
      return false;
    }
  }

  private static Path stampOf(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".stamp");
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling(".draft-" + Hashes.nonce());
  }
}
