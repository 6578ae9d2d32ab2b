package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;

/** Tells whether a file or a folder has changed, without reading what is in its files. */
public final class FileStamp {
  private final MessageDigest digest = Hashes.sha256();
  private long lastChange;

  /** Returns a text that differs after any change to a file, or to anything in a folder. */
  public static String of(Path path) throws IOException {
    FileStat is = FileStat.of(path);
    return (is.isFolder() ? new FolderTree(path).stamp : new FileStamp().add("", is)).text();
  }

  FileStamp add(String name, FileStat is) {
    digest.update((name + '\0').getBytes(ISO_8859_1));
    is.addTo(digest);
    lastChange = Math.max(lastChange, is.changed);
    return this;
  }

  long lastChange() {
    return lastChange;
  }

  /** Ends the stamp. */
  String text() {
    return Hashes.hex(digest.digest());
  }
}
