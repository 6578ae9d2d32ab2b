package io.yarnapp.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.testkit.process.ProcessResult;
import java.io.ByteArrayOutputStream;
import java.util.Map;

/** Runs commands without a process of their own. */
final class InThisJvm {
  private InThisJvm() {}

  /** Runs a command with only these variables set. */
  static ProcessResult run(Map<String, String> environment, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int code =
        Yarnapp.execute(
            new CommandContext(new Terminal(out, err, false), environment, handler -> {}), args);
    return new ProcessResult(code, out.toString(UTF_8), err.toString(UTF_8));
  }
}
