package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder as it is shipped. A link that stays within it, or leads nowhere, remains a link. One
 * that leads out of it stands for what it leads to, since no node has that.
 */
final class FolderTree {
  final FileStamp stamp = new FileStamp();
  private final Path root;
  private final List<Member> members = new ArrayList<>();

  /** The real paths of the folders that are being walked, outermost first. */
  private final Deque<Path> open = new ArrayDeque<>();

  /**
   * Walks the folder, and opens none of its files.
   *
   * @throws Refusal if it holds what cannot be shipped
   */
  FolderTree(Path folder) throws IOException {
    root = folder.toRealPath();
    addFolder(root, ".", FileStat.of(root), root);
  }

  void checkReadable() throws IOException {
    for (Member member : members) {
      if (member.file != null && !Files.isReadable(member.file)) {
        throw new AccessDeniedException(member.file.toString());
      }
    }
  }

  /** Returns how many bytes {@link #writeTar} writes. */
  long tarBytes() {
    long bytes = TarWriter.END_BYTES;
    for (Member member : members) {
      bytes += TarWriter.sizeOf(member.name, member.target, member.size);
    }
    return bytes;
  }

  void writeTar(OutputStream out) throws IOException {
    TarWriter tar = new TarWriter(out);
    for (Member member : members) {
      if (!member.target.isEmpty()) {
        tar.link(member.name, member.target, member.modified);
      } else if (member.file == null) {
        tar.folder(member.name, member.mode, member.modified);
      } else {
        try (InputStream in = Files.newInputStream(member.file)) {
          if (!tar.file(member.name, member.mode, member.modified, member.size, in)) {
            throw new Refusal("a file changed while it was being shipped: " + member.file);
          }
        }
      }
    }
    tar.finish();
  }

  /**
   * The top is the shipped folder or, beyond a link that has led out, the folder that it led to.
   */
  private void addFolder(Path real, String name, FileStat is, Path top) throws IOException {
    add(name, is, null, "");
    open.addLast(real);
    for (Path child : LocalFiles.children(real)) {
      String childName = name + "/" + RawNames.of(requireNonNull(child.getFileName()));
      FileStat childIs = FileStat.of(child, LinkOption.NOFOLLOW_LINKS);
      if (FileStat.isLink(childIs.mode)) {
        addLink(child, childName, childIs, top);
      } else {
        addReal(child, childName, childIs, top);
      }
    }
    open.removeLast();
  }

  private void addReal(Path real, String name, FileStat is, Path top) throws IOException {
    if (is.isFolder()) {
      addFolder(real, name, is, top);
    } else if (is.isFile()) {
      add(name, is, real, "");
    } else {
      throw unshippable(shown(name));
    }
  }

  static Refusal unshippable(String file) {
    return new Refusal("a FIFO, socket or device cannot be shipped: " + file);
  }

  private void addLink(Path link, String name, FileStat is, Path top) throws IOException {
    Path target = Files.readSymbolicLink(link);
    if (!Files.exists(link) || staysWithin(top, link, target)) {
      add(name, is, null, RawNames.of(target));
      return;
    }
    Path real = link.toRealPath();
    if (real.startsWith(root)) {
      // As it is written, it would lead to this machine's folder and not to the copy.
      String up = name.substring(2).replaceAll("[^/]*/", "../").replaceFirst("[^/]*\\z", "");
      String path = up + RawNames.of(root.relativize(real));
      add(name, is, null, path.isEmpty() ? "." : path);
    } else if (open.stream().anyMatch(folder -> folder.startsWith(real))) {
      throw new Refusal("a link leads to a folder that holds the shipped one: " + shown(name));
    } else {
      addReal(real, name, FileStat.of(real), real);
    }
  }

  private static boolean staysWithin(Path top, Path link, Path target) throws IOException {
    Path at = requireNonNull(link.getParent());
    for (Path step : target) {
      at = at.resolve(step).normalize();
      if (!at.startsWith(top)) {
        return false;
      }
    }
    // After another link, ".." may not be where it seems to be.
    return !target.isAbsolute() && Files.exists(at) && Files.isSameFile(at, link);
  }

  private void add(String name, FileStat is, @Nullable Path file, String target) {
    members.add(new Member(name, is, file, target));
    stamp.add(name + '\0' + target, is);
  }

  private String shown(String name) {
    return root + RawNames.shown(name.substring(1));
  }

  /** A file, a link with its target, or else a folder. */
  private static final class Member {
    final String name;
    final @Nullable Path file;
    final String target;
    final int mode;
    final long size;
    final long modified;

    Member(String name, FileStat is, @Nullable Path file, String target) {
      this.name = name;
      this.file = file;
      this.target = target;
      mode = is.mode;
      size = file == null ? 0 : is.size;
      modified = is.modified;
    }
  }
}
