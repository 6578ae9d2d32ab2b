package io.yarnapp.hadoop.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.hadoop.ClusterConf;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.HadoopKerberosName;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;

/**
 * A run's {@link SecretValues} and keytab in Hadoop's {@link Credentials}, which YARN keeps as it
 * does tokens.
 */
public final class RunSecrets {
  private static final String PREFIX = "yarnapp.";
  private static final Text PRINCIPAL = new Text("yarnapp.principal");
  private static final Text KEYTAB = new Text("yarnapp.keytab");
  private static final long MAX_KEYTAB_BYTES = 64 << 10;

  private RunSecrets() {}

  /** Refuses a keytab that would not work, or that would give the owner somebody else's keys. */
  public static void checkKeytab(AppSpec spec, Configuration conf, UserGroupInformation owner)
      throws IOException {
    if (spec.keytab().isPresent()) {
      checkOwner(spec.keytab().get().toFile(), conf, owner);
      Login.fromKeytab(spec.principal().get(), spec.keytab().get().toString(), conf);
    }
  }

  private static void checkOwner(File file, Configuration conf, UserGroupInformation owner)
      throws IOException {
    Login.checkReadable(file);
    if (!ClusterConf.isSecure(conf) || file.length() > MAX_KEYTAB_BYTES) {
      throw new Refusal(
          "a shipped keytab needs a cluster with Kerberos, and may have 64 KiB at most: " + file);
    }
    for (String principal :
        KerberosUtil.getPrincipalNames(file.toString(), Pattern.compile(".*"))) {
      if (!new HadoopKerberosName(principal).getShortName().equals(owner.getShortUserName())) {
        throw new Refusal(
            String.format(
                "a shipped keytab may hold only the keys of the run's owner, %s; %s has %s",
                owner.getShortUserName(), file, principal));
      }
    }
  }

  /**
   * Adds what the record calls for and no more: the spec may be that of a later caller with the
   * same key.
   */
  public static void add(
      Workload run, AppSpec spec, Configuration conf, UserGroupInformation owner, Credentials to)
      throws IOException {
    SecretValues.of(run, spec)
        .toMap()
        .forEach((name, value) -> to.addSecretKey(new Text(PREFIX + name), value.getBytes(UTF_8)));
    if (run.secretNames().keytab) {
      checkOwner(spec.keytab().get().toFile(), conf, owner);
      to.addSecretKey(
          PRINCIPAL, SecurityUtil.getServerPrincipal(spec.principal().get(), "").getBytes(UTF_8));
      to.addSecretKey(KEYTAB, Files.readAllBytes(spec.keytab().get()));
    }
  }

  public static SecretValues read(Credentials from) {
    Map<String, String> secrets = new HashMap<>();
    for (Text alias : from.getAllSecretKeys()) {
      if (alias.toString().startsWith(PREFIX)) {
        secrets.put(
            alias.toString().substring(PREFIX.length()),
            new String(from.getSecretKey(alias), UTF_8));
      }
    }
    return SecretValues.fromMap(secrets);
  }

  /** In a container: returns whether the spec has shipped a keytab. */
  public static boolean haveKeytab(UserGroupInformation user) {
    return user.getCredentials().getSecretKey(KEYTAB) != null;
  }

  /** Logs in from the shipped keytab, which the JDK can read only from a file. */
  public static UserGroupInformation logIn(Credentials from, Configuration conf)
      throws IOException {
    Path file = Files.createTempFile(Paths.get(""), "keytab", "");
    try {
      Files.write(file, from.getSecretKey(KEYTAB));
      return Login.fromKeytab(
          new String(from.getSecretKey(PRINCIPAL), UTF_8), file.toString(), conf);
    } finally {
      Files.delete(file);
    }
  }
}
