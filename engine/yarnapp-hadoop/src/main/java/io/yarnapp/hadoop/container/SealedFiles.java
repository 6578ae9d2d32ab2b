package io.yarnapp.hadoop.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.files.Archives;
import io.yarnapp.core.files.FileStamp;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.storage.ClusterFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Files on a node that later runs use too, and that any program could change. Before the first
 * program gets one, its {@link FileStamp} is stored beside it.
 */
final class SealedFiles {
  private SealedFiles() {}

  /** Replaces a file with what its location has now. */
  static void fetch(ClusterFiles files, String location, Path file) throws IOException {
    Path draft = draftOf(file);
    try {
      files.fetch(location, draft);
      if (Files.isDirectory(draft) || Files.isDirectory(file)) {
        LocalFiles.deleteTree(file);
      }
      publish(draft, file);
    } catch (IOException e) {
      LocalFiles.deleteTree(draft);
      throw e;
    }
  }

  /** Returns whether fetching again may mend an error. */
  static boolean isPassing(IOException error) {
    return !(error instanceof FileNotFoundException) && HadoopErrors.isOutage(error);
  }

  static boolean hasSeal(Path file) {
    return Files.exists(stampOf(file));
  }

  /** Inflating takes many times as long as copying, so it is done once on each node. */
  static Path uncompressed(Path archive) {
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

  static void seal(Path file) {
    try {
      Path draft = Files.write(draftOf(file), FileStamp.of(file).getBytes(UTF_8));
      Files.move(draft, stampOf(file), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // As in Docker, where the cache is read-only for the program too.
      Log.recovered("Cannot seal " + file, e);
    }
  }

  static boolean isAsSealed(Path file) {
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
