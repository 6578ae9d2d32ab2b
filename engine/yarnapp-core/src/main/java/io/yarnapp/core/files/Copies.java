package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Shipment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Does on this machine what a NodeManager does for a container: gives a run its own files. */
public final class Copies {
  private Copies() {}

  /**
   * Copies and unpacks local shipments into a folder, and returns where each then lies. Jars stay
   * where they are.
   */
  public static Function<Shipment, Path> of(List<Shipment> shipments, Path folder)
      throws IOException {
    Map<Shipment, Path> copies = new HashMap<>();
    for (Shipment shipment : shipments) {
      copies.put(shipment, copy(shipment, folder.resolve("shipped-" + copies.size())));
    }
    return shipment -> requireNonNull(copies.get(shipment));
  }

  private static Path copy(Shipment shipment, Path target) throws IOException {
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
      throw Threads.interrupted("Interrupted while unpacking " + archive);
    }
  }
}
