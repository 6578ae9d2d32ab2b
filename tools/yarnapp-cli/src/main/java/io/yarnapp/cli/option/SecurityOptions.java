package io.yarnapp.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Texts;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which secrets and rights a program has, and who else may see it. */
public final class SecurityOptions {
  /** Above the limit of a spec, which then gives the message. */
  private static final long MAX_FILE_CHARS = 70_000;

  @Option(
      names = "--secret",
      order = 50,
      paramLabel = "NAME[=@FILE]",
      description = "A secret for AppContext, from a file or from the variable of that name.")
  List<String> secrets = new ArrayList<>();

  @Option(
      names = "--file-system",
      order = 51,
      paramLabel = "URI",
      description = "Another file system for which the program needs a token.")
  List<String> fileSystems = new ArrayList<>();

  @Option(
      names = "--ship-keytab",
      order = 52,
      description = "Ship --keytab, so that the run outlives Hadoop's tokens.")
  boolean shipKeytab;

  @Option(
      names = "--view-acl",
      order = 53,
      paramLabel = "ACL",
      description = "Who else may see it in YARN, as \"ann,bob ops\".")
  @Nullable String viewAcl;

  @Option(
      names = "--modify-acl",
      order = 54,
      paramLabel = "ACL",
      description = "Who else may kill it through YARN.")
  @Nullable String modifyAcl;

  public void applyTo(
      AppSpec.Builder spec, Map<String, String> environment, Map<String, String> settings) {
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
      spec.secret(parts[0], value);
    }
    fileSystems.forEach(spec::fileSystem);
    if (shipKeytab) {
      String principal = settings.get(Settings.PRINCIPAL);
      String keytab = settings.get(Settings.KEYTAB);
      if (principal == null || keytab == null) {
        throw new YarnAppException("--ship-keytab needs --principal and --keytab");
      }
      spec.keytab(principal, Paths.get(keytab));
    }
    Optional.ofNullable(viewAcl).ifPresent(spec::viewAcl);
    Optional.ofNullable(modifyAcl).ifPresent(spec::modifyAcl);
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
