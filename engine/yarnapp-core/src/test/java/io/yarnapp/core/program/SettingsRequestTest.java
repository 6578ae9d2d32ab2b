package io.yarnapp.core.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.core.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsRequestTest {
  @TempDir Path folder;
  private Exchange exchange;
  private ProgramContext context;

  @BeforeEach
  void launch() throws IOException {
    exchange = new Exchange(folder);
    exchange.send(Exchange.LAUNCH, new Fields().put("setting.own", "the spec's"));
    context = new ProgramContext(exchange, Map.of());
  }

  @Test
  void theSpecsSettingsNeedNoRequestAndLieOverTheHosts() throws IOException {
    assertThat(context.setting("own")).contains("the spec's");
    assertThat(exchange.isRequested(Exchange.SETTINGS)).isFalse();

    exchange.send(
        Exchange.SETTINGS, new Fields().put("setting.own", "a").put("setting.other", "b"));
    Thread.currentThread().interrupt();

    assertThat(context.settings()).isEqualTo(Map.of("own", "the spec's", "other", "b"));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aThreadThatOutlivesItsAttemptIsNotLeftWaiting() {
    exchange.hangUp();

    assertThatThrownBy(context::settings).hasMessageContaining("the attempt has ended");
  }
}
