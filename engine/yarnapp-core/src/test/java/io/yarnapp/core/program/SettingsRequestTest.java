package io.yarnapp.core.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsRequestTest {
  @TempDir Path folder;
  private MessageFolder messages;
  private ProgramContext context;

  @BeforeEach
  void launch() throws IOException {
    messages = new MessageFolder(folder);
    Journal journal =
        Records.launch(
            new MemoryStore(Ticker.SYSTEM),
            AppSpec.builder("Main").setting("own", "the spec's"),
            Ticker.SYSTEM);
    messages.sendStart(journal.known(), Records.claim(journal), "any");
    context = new ProgramContext(messages, Map.of());
  }

  @Test
  void theSpecsSettingsNeedNoRequestAndLieOverTheHosts() throws IOException {
    assertThat(context.setting("own")).contains("the spec's");
    assertThat(messages.areSettingsAwaited()).isFalse();

    messages.sendSettings(Map.of("own", "a", "other", "b"));
    Thread.currentThread().interrupt();

    assertThat(context.settings()).isEqualTo(Map.of("own", "the spec's", "other", "b"));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aThreadThatOutlivesItsAttemptIsNotLeftWaiting() {
    messages.hangUp();

    assertThatThrownBy(context::settings).hasMessageContaining("the attempt has ended");
  }
}
