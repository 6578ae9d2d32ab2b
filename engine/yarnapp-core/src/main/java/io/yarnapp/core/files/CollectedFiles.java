package io.yarnapp.core.files;

import io.yarnapp.Size;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The files of a working directory that come back to the caller. They travel as one tar, which
 * holds only plain files.
 */
public final class CollectedFiles {
  private static final int MAX_FILES = 100_000;
  private static final Size MAX_SIZE = Size.ofGibibytes(32);

  private final Path work;
  private final SortedMap<Path, FileStat> files = new TreeMap<>();
  private long bytes;

  /**
   * Finds them. A folder that matches stands for all in it, and a link to a file for that file.
   *
   * @throws Refusal if they pass a limit or cannot be read
   */
  public CollectedFiles(Path work, List<String> globs) {
    this.work = work.toAbsolutePath().normalize();
    try {
      for (String glob : globs) {
        for (Path match : Globs.expand(this.work.resolve(glob).normalize())) {
          add(match, true);
        }
      }
    } catch (IOException e) {
      throw new Refusal(Texts.cause(e), e);
    }
  }

  private void add(Path path, boolean matched) throws IOException {
    if (Files.isRegularFile(path)) {
      FileStat is = FileStat.of(path);
      bytes += files.put(path, is) == null ? is.size : 0;
      if (files.size() > MAX_FILES || bytes > MAX_SIZE.bytes()) {
        throw new Refusal("they pass the limit of 100,000 files or " + MAX_SIZE);
      }
    } else if (Files.isDirectory(path) && (matched || !Files.isSymbolicLink(path))) {
      for (Path child : LocalFiles.children(path)) {
        add(child, false);
      }
    }
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  /**
   * Throws {@link Refusal} for a fault of the files, so that an {@link IOException} is the
   * stream's.
   */
  public void writeTar(OutputStream out) throws IOException {
    TarWriter tar = new TarWriter(out);
    for (Map.Entry<Path, FileStat> file : files.entrySet()) {
      Path name = work.relativize(file.getKey());
      FileStat is = file.getValue();
      try (InputStream in = open(file.getKey())) {
        if (!tar.file(RawNames.of(name), is.mode, is.modified, is.size, in)) {
          throw new Refusal("a file changed meanwhile: " + name);
        }
      }
    }
    tar.finish();
  }

  private static InputStream open(Path file) {
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw new Refusal(Texts.cause(e), e);
    }
  }
}
