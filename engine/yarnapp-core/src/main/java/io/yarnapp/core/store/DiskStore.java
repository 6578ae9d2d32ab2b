package io.yarnapp.core.store;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.internal.Settings;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A store on a POSIX file system that has hard links. */
public final class DiskStore extends Store {
  private static final int SUPERUSER = 0;

  private final Path root;

  private final int owner;

  /**
   * Opens the folder, which is created for its owner alone if it is absent.
   *
   * @throws Refusal here and in any later call, for what another Unix user has put there
   */
  public DiskStore(Path root) throws IOException {
    this(LocalFiles.createPrivate(root.toAbsolutePath()), userOfThisProcess());
    stat("");
  }

  private DiskStore(Path root, int owner) {
    this.root = root;
    this.owner = owner;
  }

  /** Opens the folder for a supervisor, which may run as another user than the client did. */
  public static DiskStore checkedByClient(Path root) throws IOException {
    return new DiskStore(root, ownerOf(root));
  }

  private static int userOfThisProcess() throws IOException {
    Path own = Files.createTempFile("yarnapp-", "");
    try {
      return ownerOf(own);
    } finally {
      Files.delete(own);
    }
  }

  private static int ownerOf(Path file) throws IOException {
    return (Integer) Files.getAttribute(file, "unix:uid");
  }

  // Whoever can write here could have left a forged record, which a client would go on to submit.
  private void checkOwner(Path file) throws IOException {
    int found = ownerOf(file);
    if (found != owner && found != SUPERUSER) {
      throw new Refusal(
          String.format(
              "%s belongs to %s, who is another user; set %s to a folder of your own",
              file, Files.getOwner(file).getName(), Settings.ROOT));
    }
  }

  @Override
  public String locate(String path) {
    return "file:" + root.resolve(path);
  }

  @Override
  public boolean hasNameQuotas() {
    return false;
  }

  @Override
  public Optional<Item> stat(String path) throws IOException {
    Path file = root.resolve(path);
    try {
      checkOwner(file);
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(
          new Item(
              String.valueOf(file.getFileName()),
              is.size(),
              is.lastModifiedTime().toMillis(),
              is.lastAccessTime().toMillis()));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<Item> list(String folder) throws IOException {
    List<Item> items = new ArrayList<>();
    for (Path child : LocalFiles.children(root.resolve(folder))) {
      stat(child.toString()).ifPresent(items::add);
    }
    return items;
  }

  @Override
  public Optional<InputStream> open(String path, long offset) throws IOException {
    if (!root.resolve(path).toFile().exists() || !stat(path).isPresent()) {
      return Optional.empty();
    }
    // Unlike a channel's, this stream survives an interrupt of its reader.
    FileInputStream in = new FileInputStream(root.resolve(path).toFile());
    if (in.skip(offset) != offset) {
      in.close();
      throw new EOFException("Cannot reach byte " + offset + " of " + locate(path));
    }
    return Optional.of(in);
  }

  @Override
  public long length(String path) throws IOException {
    return stat(path).map(item -> item.size).orElse(0L);
  }

  @Override
  public OutputStream write(String path) throws IOException {
    return new FileOutputStream(Files.createFile(root.resolve(path)).toFile());
  }

  @Override
  public OutputStream append(String path) throws IOException {
    return new FileOutputStream(root.resolve(path).toFile(), true);
  }

  @Override
  public void touch(String path, long time) throws IOException {
    Files.setLastModifiedTime(root.resolve(path), FileTime.fromMillis(time));
  }

  @Override
  public void markUsed(String path, long time) throws IOException {
    Files.setAttribute(root.resolve(path), "lastAccessTime", FileTime.fromMillis(time));
  }

  @Override
  public void makeFolder(String folder) throws IOException {
    Files.createDirectories(root.resolve(folder));
  }

  @Override
  public boolean renameIfAbsent(String from, String to) throws IOException {
    Path source = root.resolve(from);
    Path target = root.resolve(to);
    try {
      if (Files.isDirectory(source)) {
        // Fails on a folder that has entries. The engine never contends for an empty one.
        Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        // A plain rename would replace the target.
        Files.createLink(target, source);
        Files.deleteIfExists(source);
      }
      return true;
    } catch (NoSuchFileException | FileAlreadyExistsException lost) {
      return false;
    } catch (FileSystemException e) {
      if (Files.isDirectory(target)) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public boolean renameReplacing(String from, String to) throws IOException {
    try {
      Files.move(root.resolve(from), root.resolve(to), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  @Override
  public boolean delete(String path) throws IOException {
    if (!Files.isDirectory(root.resolve(path))) {
      return Files.deleteIfExists(root.resolve(path));
    }
    // Half a journal would read as a run that has yet to start.
    String hidden = draftBeside(path);
    boolean found = renameIfAbsent(path, hidden);
    LocalFiles.deleteTree(root.resolve(hidden));
    return found;
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    try {
      Files.deleteIfExists(root.resolve(folder));
    } catch (DirectoryNotEmptyException inUse) {
      // Somebody else's entries stay.
    }
  }
}
