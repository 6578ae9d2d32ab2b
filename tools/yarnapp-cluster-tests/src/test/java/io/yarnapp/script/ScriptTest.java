package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.process.ProcessResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** bin/yarnapp without a cluster. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class ScriptTest {
  @TempDir Path folder;

  private Shell shell() {
    return new Shell(folder, Map.of());
  }

  @Test
  void worksThroughLinksInAFolderWithSpaces() throws Exception {
    Path links = Files.createDirectory(folder.resolve("my tools"));
    Files.createSymbolicLink(links.resolve("first"), Shell.BIN.resolve("yarnapp"));
    Files.createSymbolicLink(links.resolve("second"), Path.of("first"));
    assertThat(shell().run("'my tools/second' --version").exits(0).out())
        .matches("yarnapp \\d.*\n");
  }

  @Test
  void textSurvivesTheCLocale() throws Exception {
    Files.writeString(folder.resolve("数据.txt"), "内容\n");
    ProcessResult run =
        shell()
            .run(
                "yarnapp exec --backend local --file 数据.txt --env V=值 sh -c 'echo $0 $V; cat 数据.txt' 微博");
    assertThat(run.exits(0).out()).isEqualTo("微博 值\n内容\n");
  }

  @Test
  void binaryOutputIsUnchanged() throws Exception {
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    Files.write(folder.resolve("data"), bytes);
    shell().run("yarnapp exec --backend local --file data cat data >copy").exits(0);
    assertThat(folder.resolve("copy")).hasBinaryContent(bytes);
  }

  @Test
  void sigtermEndsAFollowerAndLeavesItsRunGoing() throws Exception {
    var run =
        shell()
            .start("exec yarnapp exec --backend local --key k sh -c 'echo up; exec sleep 200'")
            .awaitOutput("up");
    shell().start("exec yarnapp logs --follow k").awaitOutput("up").terminate().exits(122);
    assertThat(shell().run("yarnapp wait --deadline 100ms --json k").exits(122).out())
        .contains("\"RUNNING\"");
    assertThat(run.terminate().exits(143).err()).contains("CANCELLED");
  }

  @Test
  void aClassPathWithoutHadoopIsNamed() throws Exception {
    ProcessResult run =
        shell().run("HADOOP_CLASSPATH=none.jar HADOOP_CONF_DIR=. yarnapp exec true").exits(125);
    assertThat(run.err()).contains("HADOOP_CLASSPATH").hasLineCount(1);
  }

  @Test
  void completionOffersOptions() throws Exception {
    ProcessResult offers =
        shell()
            .run(
                """
                source <(yarnapp completion)
                COMP_LINE='yarnapp logs --fo' COMP_WORDS=(yarnapp logs --fo) COMP_CWORD=2
                _complete_yarnapp
                echo "${COMPREPLY[@]}"
                """);
    assertThat(offers.out()).isEqualTo("--follow\n");
  }
}
