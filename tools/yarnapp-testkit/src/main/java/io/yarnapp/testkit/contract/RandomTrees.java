package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes folders with all that is hard to ship. */
final class RandomTrees {
  private static final List<String> NAMES =
      Arrays.asList(
          "a",
          "b c",
          "-rf",
          ".hidden",
          "back\\slash",
          "数据",
          "new\nline",
          "$x'\"*?",
          "é",
          String.join("", Collections.nCopies(120, "n")));
  private static final List<String> FILE_MODES =
      Arrays.asList("rw-r--r--", "rwxr-xr-x", "r--------", "rw-rw-rw-", "r-xr-x---");
  private static final List<String> FOLDER_MODES =
      Arrays.asList("rwxr-xr-x", "rwx------", "r-xr-xr-x", "rwxrwxrwx");

  private final Random random;
  private final List<Path> made = new ArrayList<>();

  private RandomTrees(long seed) {
    random = new Random(seed);
  }

  static Path fill(Path folder, long seed) throws IOException {
    new RandomTrees(seed).fill(folder, 12, 0);
    return folder;
  }

  private void fill(Path folder, int entries, int depth) throws IOException {
    for (int i = 0; i < entries; i++) {
      Path path = folder.resolve(pick(NAMES) + i);
      int kind = random.nextInt(6);
      if (kind < 2 && depth < 3) {
        fill(Files.createDirectory(path), random.nextInt(5), depth + 1);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(pick(FOLDER_MODES)));
      } else if (kind == 2) {
        boolean dangling = made.isEmpty() || random.nextInt(3) == 0;
        Files.createSymbolicLink(
            path, dangling ? Paths.get("no/" + pick(NAMES)) : folder.relativize(pick(made)));
      } else {
        byte[] content = new byte[random.nextInt(3) * random.nextInt(2000)];
        random.nextBytes(content);
        Files.setPosixFilePermissions(
            Files.write(path, content), PosixFilePermissions.fromString(pick(FILE_MODES)));
      }
      made.add(path);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Packs a folder as {@code zip -ry} does. */
  static Path zip(Path folder, Path archive) throws IOException {
    List<Integer> modes = new ArrayList<>();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes);
        Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.skip(1).collect(toList())) {
        boolean link = Files.isSymbolicLink(path);
        boolean inner = !link && Files.isDirectory(path);
        modes.add((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS));
        out.putNextEntry(new ZipEntry(folder.relativize(path) + (inner ? "/" : "")));
        if (!inner) {
          out.write(
              link
                  ? Files.readSymbolicLink(path).toString().getBytes(UTF_8)
                  : Files.readAllBytes(path));
        }
      }
    }
    return Files.write(archive, madeOnUnix(bytes.toByteArray(), modes));
  }

  /** The JDK has no call for a member's system and mode, which stand in the central directory. */
  private static byte[] madeOnUnix(byte[] bytes, List<Integer> modes) {
    ByteBuffer zip = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int at = zip.getInt(bytes.length - 6);
    for (int mode : modes) {
      zip.put(at + 5, (byte) 3).putInt(at + 38, mode << 16);
      at += 46 + zip.getChar(at + 28) + zip.getChar(at + 30);
    }
    return bytes;
  }
}
