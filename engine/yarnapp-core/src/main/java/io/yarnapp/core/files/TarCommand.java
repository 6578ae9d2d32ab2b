package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.core.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;

/**
 * The machine's own {@code tar}, which Hadoop needs too. It knows every dialect, and lets no member
 * write outside its folder.
 */
final class TarCommand {
  private final Process process;
  private final Future<byte[]> complaints;

  private TarCommand(ProcessBuilder command) throws IOException {
    command.environment().remove("TAR_OPTIONS");
    process = command.redirectOutput(new File("/dev/null")).start();
    complaints = Threads.submit(() -> LocalFiles.drain(process.getErrorStream()));
  }

  /** Unpacks a plain tar file into a folder that exists. */
  static void extract(Path tar, Path folder) throws IOException {
    new TarCommand(extraction(folder).redirectInput(tar.toFile())).await();
  }

  /** As the other form, while the tar is being written. */
  static void extract(Store.Content tar, Path folder) throws IOException {
    new TarCommand(extraction(folder)).feed(tar);
  }

  /** Throws if a tar could not be read to its end. */
  static void test(Store.Content tar) throws IOException {
    new TarCommand(new ProcessBuilder("tar", "-tf", "-")).feed(tar);
  }

  private static ProcessBuilder extraction(Path folder) {
    // With the modes that are stored, and without the owners.
    return new ProcessBuilder("tar", "-xpof", "-").directory(folder.toFile());
  }

  private void feed(Store.Content tar) throws IOException {
    try (OutputStream in = new Input()) {
      tar.writeTo(in);
    } catch (IOException | RuntimeException e) {
      process.destroyForcibly();
      throw e;
    }
    await();
  }

  private void await() throws IOException {
    try {
      if (process.waitFor() != 0) {
        // Warnings come first, and the last line may only say that there were errors.
        List<String> said =
            Arrays.asList(new String(Threads.join(complaints), UTF_8).trim().split("\n", -1));
        throw new IOException(
            "tar exited with "
                + process.exitValue()
                + ": "
                + String.join("; ", said.subList(Math.max(0, said.size() - 2), said.size())));
      }
    } catch (InterruptedException e) {
      process.destroyForcibly();
      throw Threads.interrupted("Interrupted while tar was running");
    }
  }

  /** A tar that stops reading has found its end or a fault, and its exit code says which. */
  private final class Input extends OutputStream {
    private boolean refused;

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        if (!refused) {
          process.getOutputStream().write(bytes, offset, length);
        }
      } catch (IOException stopped) {
        refused = true;
      }
    }

    @Override
    public void close() {
      try {
        process.getOutputStream().close();
      } catch (IOException stopped) {
        refused = true;
      }
    }
  }
}
