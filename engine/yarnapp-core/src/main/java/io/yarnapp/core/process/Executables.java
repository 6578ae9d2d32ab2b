package io.yarnapp.core.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.AppSpec;
import io.yarnapp.internal.FileNames;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says beforehand why Linux would not start a program. Afterwards there is only an exit code of
 * {@code setsid}, which the program could have given too.
 */
public final class Executables {
  private static final String WINDOWS_ENDINGS =
      "Windows line endings; convert it, as with dos2unix";
  private static final Pattern INTERPRETER =
      Pattern.compile("#![ \\t]*(/[\\x21-\\x7e\\r]+)[ \\t\\n]");

  private Executables() {}

  /** Throws {@link FileNotFoundException} for what is missing, and else for what may not be run. */
  static void check(String command, @Nullable String path, Path work) throws IOException {
    Path file =
        command.contains("/")
            ? work.resolve(command)
            : SystemCommands.find(command, path, work)
                .orElseThrow(() ->
                    new FileNotFoundException(
                        "No such file on the PATH "
                            + path
                            + (Files.isRegularFile(work.resolve(command))
                                ? "; the shipped one is ./" + command
                                : "")));
    if (!Files.exists(file)) {
      throw new FileNotFoundException(
          "No such file" + (command.startsWith("./") ? "; ship it with file() or --file" : ""));
    }
    if (!Files.isRegularFile(file) || !Files.isExecutable(file)) {
      throw new IOException("Permission denied: it is not an executable file");
    }
    Matcher script = INTERPRETER.matcher(Files.isReadable(file) ? start(file) : "");
    if (script.lookingAt() && !Files.exists(Paths.get(script.group(1)))) {
      throw new FileNotFoundException(
          script.group(1).endsWith("\r")
              ? "It has " + WINDOWS_ENDINGS
              : "The interpreter in its first line is missing: " + script.group(1));
    }
  }

  /**
   * For a command that has failed: returns a sentence if it, or the script that a shell was given,
   * was saved on Windows.
   */
  public static Optional<String> lineEndingAdvice(AppSpec spec, Path work) {
    Optional<String> script =
        !FileNames.last(spec.program()).matches("(ba|da|k|z)?sh")
            ? Optional.of(spec.program())
            : spec.args().contains("-c")
                ? Optional.empty()
                : spec.args().stream().filter(arg -> !arg.startsWith("-")).findFirst();
    try {
      Path file = work.resolve(script.orElse(""));
      return Files.isRegularFile(file) && start(file).matches("(?s)[^\n\0]*\r\n.*")
          ? Optional.of(script.get() + " has " + WINDOWS_ENDINGS)
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static String start(Path file) throws IOException {
    byte[] bytes = new byte[256];
    try (InputStream in = Files.newInputStream(file)) {
      return new String(bytes, 0, Math.max(0, in.read(bytes)), ISO_8859_1);
    }
  }
}
