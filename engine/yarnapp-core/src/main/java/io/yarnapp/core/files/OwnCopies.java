package io.yarnapp.core.files;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.record.Shipment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives a program copies of its files, so that nothing it does to them reaches another run. */
public final class OwnCopies {
  private OwnCopies() {}

  /**
   * Copies a shipped file or folder, or unpacks a shipped archive.
   *
   * @param source where the shipment lies on this machine
   * @param target a name that is not taken
   */
  public static void make(Shipment shipment, Path source, Path target) throws IOException {
    if (shipment.kind == Shipment.Kind.ARCHIVE) {
      Archives.unpack(source, Files.createDirectory(target));
    } else if (Files.isDirectory(source)) {
      FolderTree tree = new FolderTree(source);
      // The modes of a folder that came from another file system are only those of the node's
      // cache.
      int moreRights = Sources.isRemote(shipment.location) ? 0700 : 0;
      TarCommand.extract(out -> tree.writeTar(out, moreRights), Files.createDirectory(target));
    } else {
      // Files are cached by content alone, and any may be a script.
      Files.setPosixFilePermissions(Files.copy(source, target), LocalFiles.OWNER_ALONE);
    }
    LocalFiles.unlock(target);
  }
}
