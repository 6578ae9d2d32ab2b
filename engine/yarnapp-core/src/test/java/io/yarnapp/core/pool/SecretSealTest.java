package io.yarnapp.core.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.record.SecretValues;
import java.io.IOException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SecretSealTest {
  @Test
  void onlyThePoolsKeyOpensASealAndOnlyForItsRun() throws IOException {
    KeyPair keys = SecretSeal.newKeys();
    LaunchEntry launch =
        LaunchEntry.of(
            AppSpec.command("pool").build(),
            Set.of(),
            List.of(),
            new Submission("a", "b", List.of()),
            Duration.ZERO);
    SecretSeal seal =
        SecretSeal.to(new PoolDefinition(launch, "", SecretSeal.text(keys.getPublic()), List.of()));
    Map<String, String> values = Map.of("secret.password", "hush 微博\n\ud800", "variable.A=B", "");
    byte[] sealed = seal.seal("run", SecretValues.fromMap(values));
    SecretSeal.Opener opener = new SecretSeal.Opener(SecretSeal.text(keys.getPrivate()));

    assertThat(opener.open("run", sealed).toMap()).isEqualTo(values);
    assertThat(new String(sealed, UTF_8)).doesNotContain("hush", "password");
    assertThat(seal.seal("run", SecretValues.fromMap(values))).isNotEqualTo(sealed);
    assertThatThrownBy(() -> opener.open("another run", sealed)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() ->
            new SecretSeal.Opener(SecretSeal.text(SecretSeal.newKeys().getPrivate()))
                .open("run", sealed))
        .isInstanceOf(Refusal.class);
  }
}
