package io.yarnapp.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.files.Sources;
import io.yarnapp.core.files.Trees;
import io.yarnapp.core.record.Shipment;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Does for a local run what a NodeManager does for a container: gives it its own files. */
final class Copies {
  private Copies() {}

  /** Returns where the program finds a shipment, which is the target unless it is a jar. */
  static Path of(Shipment shipment, Path target) throws IOException {
    Path source = Paths.get(shipment.location);
    if (shipment.kind == Shipment.Kind.JAR) {
      return source;
    }
    String suffix = Sources.archiveSuffix(shipment.location);
    if (shipment.kind == Shipment.Kind.FILE) {
      Trees.copy(source, target);
    } else if (suffix.equals(".zip") || suffix.equals(".jar")) {
      Trees.unzip(source, target);
    } else {
      untar(source, Files.createDirectories(target));
    }
    return target;
  }

  private static void untar(Path archive, Path target) throws IOException {
    Process tar =
        new ProcessBuilder("tar", "-xf", archive.toString(), "-C", target.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(LocalFiles.drain(tar.getInputStream()), UTF_8);
    try {
      if (tar.waitFor() != 0) {
        throw new IOException("Cannot unpack " + archive + ": " + said);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while unpacking " + archive);
    }
  }
}
