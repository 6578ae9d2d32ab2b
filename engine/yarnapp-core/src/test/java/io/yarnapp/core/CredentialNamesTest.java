package io.yarnapp.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialNamesTest {
  /** Some of Hadoop 3.4's default patterns, and one that a site has added. */
  private static final String SITE =
      "\n secret$\n fs.s3a.encryption.algorithm\n fs.azure.account.key.*\n fs.gs.auth.*\n"
          + " hadoop.security.sensitive-config-keys, acme.jdbc.url";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.s3a.secret.key",
        "fs.s3a.access.key",
        "fs.s3a.bucket.logs.session.token",
        "fs.s3a.server-side-encryption.key",
        "fs.s3.awsSecretAccessKey",
        "fs.oss.accessKeySecret",
        "fs.azure.account.key.acme.dfs.core.windows.net",
        "fs.azure.sas.fixed.token",
        "fs.azure.account.oauth2.client.secret.acme.dfs.core.windows.net",
        "fs.gs.auth.service.account.private.key",
        "javax.jdo.option.ConnectionPassword",
        "api.token",
        "aws.secretKey",
        "ssl.keystore.pass"
      })
  void theseAreCredentialsWithAnySitesPatternsOrNone(String name) {
    for (String patterns : List.of("", SITE)) {
      assertThat(new CredentialNames(patterns).among(Map.of(name, "x"))).containsOnlyKeys(name);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.s3a.encryption.algorithm",
        "fs.s3a.endpoint",
        "fs.s3a.aws.credentials.provider",
        "fs.azure.account.keyprovider.acme.blob.core.windows.net",
        "fs.gs.auth.type",
        "fs.gs.auth.service.account.json.keyfile",
        "hadoop.security.credential.provider.path",
        "hadoop.security.sensitive-config-keys"
      })
  void theseOnlySayHowToLogIn(String name) {
    assertThat(new CredentialNames(SITE).among(Map.of(name, "x"))).isEmpty();
  }

  @Test
  void aSitesOwnPatternCountsAndSoDoesWhatACredentialStandsFor() {
    Map<String, String> settings =
        Map.of("acme.jdbc.url", "x", "db.password", "${mine}", "mine", "hush", "other", "y");

    assertThat(new CredentialNames(SITE).among(settings))
        .containsOnlyKeys("acme.jdbc.url", "db.password", "mine");
  }
}
