package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.internal.Settings;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which rights a program has, and who else may see it. */
public final class SecurityOptions {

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

  public void applyTo(AppSpec.Builder spec, Map<String, String> settings) {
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
}
