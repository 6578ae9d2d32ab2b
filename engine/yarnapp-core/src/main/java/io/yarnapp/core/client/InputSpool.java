package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Threads;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/**
 * A copy of standard input that comes from a pipe. Each attempt gets all of it, so it is read
 * before the launch.
 */
final class InputSpool {
  private static final Size MAX_SIZE = Size.ofGibibytes(32);
  private static final Path OWN_INPUT = Paths.get("/dev/stdin");

  private final @Nullable Path copy;

  /** The spec with the copy, if it needed one. */
  final AppSpec spec;

  InputSpool(AppSpec given) throws IOException, InterruptedException {
    Path source = given.stdin().filter(InputSpool::canBeReadOnlyOnce).orElse(null);
    Path file = source == null ? null : Files.createTempFile("yarnapp-stdin-", "");
    copy = file;
    spec = file == null ? given : given.toBuilder().stdin(file).build();
    if (source != null && file != null) {
      OutputStream out = Files.newOutputStream(file);
      // A read of a pipe ignores an interrupt.
      try (OutputStream closedAtLast = out) {
        Threads.join(Threads.start("read-input", () -> copy(source, out)));
      } catch (IOException | InterruptedException | RuntimeException e) {
        discard();
        throw e;
      }
    }
  }

  private static boolean canBeReadOnlyOnce(Path file) {
    return file.equals(OWN_INPUT)
        || file.startsWith("/dev/fd")
        || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  /** This process's own input may be a socket, which cannot be opened by its name. */
  private static long copy(Path source, OutputStream out) throws IOException {
    if (source.equals(OWN_INPUT)) {
      return copy(System.in, out);
    }
    try (InputStream in = new FileInputStream(source.toFile())) {
      return copy(in, out);
    }
  }

  private static long copy(InputStream in, OutputStream out) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long total = 0;
    for (int count; (count = in.read(buffer)) >= 0; total += count) {
      if (total + count > MAX_SIZE.bytes()) {
        throw new IOException("a pipe may give at most " + MAX_SIZE);
      }
      out.write(buffer, 0, count);
    }
    return total;
  }

  void discard() {
    if (copy != null) {
      copy.toFile().delete();
    }
  }
}
