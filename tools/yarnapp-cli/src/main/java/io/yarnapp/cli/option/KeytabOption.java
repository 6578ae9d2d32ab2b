package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.internal.Settings;
import java.nio.file.Paths;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that ships the launcher's keytab. */
public final class KeytabOption {

  @Option(
      names = "--ship-keytab",
      order = 52,
      description = "Ship --keytab, so that the run outlives Hadoop's tokens.")
  boolean shipKeytab;

  public void applyTo(AppSpec.Builder spec, Map<String, String> settings) {
    if (shipKeytab) {
      String principal = settings.get(Settings.PRINCIPAL);
      String keytab = settings.get(Settings.KEYTAB);
      if (principal == null || keytab == null) {
        throw new YarnAppException("--ship-keytab needs --principal and --keytab");
      }
      spec.keytab(principal, Paths.get(keytab));
    }
  }
}
