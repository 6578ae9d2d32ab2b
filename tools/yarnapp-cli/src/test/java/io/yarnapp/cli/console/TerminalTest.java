package io.yarnapp.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Channel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class TerminalTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @Test
  void aPipeGetsNoControlCodes() {
    var terminal = new Terminal(screen, screen, false);
    terminal.show("PENDING");
    terminal.note("a \033[31m b");
    assertThat(screen.toString(UTF_8)).isEqualTo("yarnapp: a  [31m b\n");
  }

  @Test
  void aMessageIsOneLineThatReadsFromLeftToRight() {
    new Terminal(screen, screen, false).note("a\nyarnapp: b" + (char) 0x202e + "c");

    assertThat(screen.toString(UTF_8)).isEqualTo("yarnapp: a yarnapp: b c\n");
  }

  @Test
  void theLiveLineGivesWayToTheProgram() throws IOException {
    var terminal = new Terminal(screen, screen, true);
    terminal.show("two\nlines");
    terminal.relay(Channel.STDOUT, new byte[] {'x'}, 1);
    terminal.show("RUNNING");
    assertThat(screen.toString(UTF_8)).contains("two lines").endsWith("\r\033[Kx");
  }

  @Test
  void aMessageStartsOnALineOfItsOwn() throws IOException {
    var terminal = new Terminal(screen, screen, false);
    terminal.relay(Channel.STDERR, new byte[] {'x'}, 1);
    terminal.note("done");
    assertThat(screen.toString(UTF_8)).isEqualTo("x\nyarnapp: done\n");
  }

  @Test
  void aLiveLineThatIsKeptComesBackBelowWholeLines() throws IOException {
    var terminal = new Terminal(screen, screen, true);
    terminal.keepLiveLine();
    terminal.relay(Channel.STDOUT, new byte[] {'x'}, 1);
    terminal.show("hidden");
    terminal.relay(Channel.STDOUT, new byte[] {'\n'}, 1);
    terminal.show("RUNNING");
    assertThat(screen.toString(UTF_8))
        .startsWith("x\n")
        .contains("RUNNING")
        .doesNotContain("hidden");
  }
}
