package io.yarnapp.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Texts;
import java.io.IOException;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that gives secrets without putting them on the command line. */
public final class SecretOptions {
  /** Above the limit of a spec, which then gives the message. */
  private static final long MAX_FILE_CHARS = 70_000;

  @Option(
      names = "--secret",
      order = 50,
      paramLabel = "NAME[=@FILE]",
      description =
          "A secret, from a file or from the variable of that name. A command gets it as that variable.")
  List<String> secrets = new ArrayList<>();

  public Map<String, String> values(Map<String, String> environment) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String secret : secrets) {
      String[] parts = secret.split("=", 2);
      String value =
          parts.length == 1
              ? environment.get(secret)
              : parts[1].startsWith("@") ? read(parts[1].substring(1)) : null;
      if (value == null) {
        // What was given may be the secret itself, so it is not repeated.
        throw new YarnAppException(
            "--secret takes NAME=@FILE, or the name of a variable that is set; a value would show in the process list");
      }
      values.put(parts[0], value);
    }
    return values;
  }

  /**
   * Leaves out what an editor adds: a byte-order mark and line breaks at the end. Pipes work too.
   */
  private static String read(String file) {
    try (Reader in =
        Channels.newReader(Files.newByteChannel(Paths.get(file)), UTF_8.newDecoder(), -1)) {
      StringBuilder text = new StringBuilder();
      for (int c; text.length() < MAX_FILE_CHARS && (c = in.read()) >= 0; ) {
        text.append((char) c);
      }
      String value =
          text.toString().replaceFirst("\\A\\uFEFF", "").replaceFirst("[\r\n]\\s*+\\z", "");
      if (value.isEmpty()) {
        throw new YarnAppException("The secret's file is empty: " + file);
      }
      return value;
    } catch (CharacterCodingException e) {
      throw new YarnAppException(
          "A secret must be UTF-8 text; encode anything else as Base64: " + file, e);
    } catch (IOException e) {
      throw new YarnAppException("Cannot read the secret in " + file + ": " + Texts.cause(e), e);
    }
  }
}
