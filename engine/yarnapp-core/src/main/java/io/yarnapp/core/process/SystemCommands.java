package io.yarnapp.core.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The machine's own tools, for what Java has no call for. */
final class SystemCommands {
  /** Linux has it. Elsewhere a process stays in its parent's group. */
  private static final Optional<Path> SETSID = find("setsid", System.getenv("PATH"), Paths.get(""));

  private SystemCommands() {}

  /** Returns a command that makes its process the leader of a new session and process group. */
  static List<String> inOwnSession(List<String> command) {
    List<String> all = new ArrayList<>();
    SETSID.ifPresent(setsid -> Collections.addAll(all, setsid.toAbsolutePath().toString(), "--"));
    all.addAll(command);
    return all;
  }

  /** Looks a command up as a shell in this folder would. */
  static Optional<Path> find(String name, @Nullable String path, Path folder) {
    return Arrays.stream((path == null ? "/bin:/usr/bin" : path).split(File.pathSeparator, -1))
        .map(entry -> folder.resolve(entry).resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  static void run(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String said = new String(LocalFiles.drain(process.getInputStream()), UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new IOException(command[0] + " failed: " + said);
      }
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while running " + command[0]);
    }
  }

  static String idOf(Process process) {
    try {
      if (!System.getProperty("java.specification.version", "").equals("1.8")) {
        return String.valueOf(Process.class.getMethod("pid").invoke(process));
      }
      Field pid = process.getClass().getDeclaredField("pid");
      pid.setAccessible(true);
      return String.valueOf(pid.get(process));
    } catch (ReflectiveOperationException e) {
      throw new YarnAppException("Cannot learn the id of a process", e);
    }
  }
}
