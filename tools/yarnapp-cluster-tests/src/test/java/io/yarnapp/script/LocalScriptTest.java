package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.process.ProcessResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** bin/yarnapp on the local backend, where a test needs real pipes and signals. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class LocalScriptTest {
  @TempDir Path folder;

  private ProcessResult run(String script) throws Exception {
    return new Shell(folder, Map.of()).run(script);
  }

  @Test
  void outputThatCannotBeWrittenIsNoSuccessAndAReaderMayLeave() throws Exception {
    String launch = "yarnapp exec --backend local --key k seq 200000";

    assertThat(run(launch + " >/dev/full").exits(121).err()).contains("No space left");
    run("yarnapp logs k >/dev/full").exits(121);
    run("yarnapp exec -q --backend local sh -c 'echo >&2' 2>/dev/full").exits(121);
    run("yarnapp exec --backend local sh -c 'echo; exit 3' >/dev/full").exits(3);
    assertThat(
            run("set -o pipefail; " + launch + " | head -1 && yarnapp logs k | head -1")
                .exits(0)
                .out())
        .isEqualTo("1\n1\n");
  }

  @Test
  void aProgramDiesWithTheCommandThatSupervisesIt() throws Exception {
    String launch =
        "yarnapp exec --backend local --key k --rerun failed sh -c 'test -e \"$0\" && exit; setsid sleep 300 & echo $! >\"$0\"; kill -9 $PPID; sleep 300' \"$PWD/pid\"";
    run(launch + "; exit").exits(137);

    run(launch).exits(0);

    String lost = run("yarnapp list --state lost --json").exits(0).out();
    JsonObject first = JsonParser.parseString(lost).getAsJsonArray().get(0).getAsJsonObject();
    assertThat(first.get("stopped").getAsBoolean()).isTrue();
    run("grep -s 'State:.[^ZX]' /proc/$(cat pid)/status || exit 7").exits(7);
    run("yarnapp logs " + first.get("id").getAsString()).exits(121);
  }

  @Test
  void theCommandKeepsTheJvmsOwnChecks() throws Exception {
    assertThat(run("yarnapp exec --backend local sh -c 'cat /proc/$PPID/cmdline'").exits(0).out())
        .contains("io.yarnapp.cli.Main")
        .doesNotContain("Verification", "ArchiveRelocationMode");
  }
}
