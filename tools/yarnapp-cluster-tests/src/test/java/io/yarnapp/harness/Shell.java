package io.yarnapp.harness;

import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.ProcessResult;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Starts processes as a scheduler would: in the C locale, with bin/yarnapp on the PATH. */
public final class Shell {
  public static final Path BIN = Path.of("../../bin").toAbsolutePath().normalize();

  private final Path folder;
  private final Map<String, String> environment;

  public Shell(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = environment;
  }

  public static Shell onSharedCluster(Path folder, Map<String, String> more) {
    Map<String, String> variables = new HashMap<>(more);
    variables.put("HADOOP_CONF_DIR", TestCluster.shared().confDir().toString());
    return new Shell(folder, variables);
  }

  /** Detaches, follows, resumes and cancels a run, and fails if anything is amiss. */
  public ProcessResult playScheduler(String backend) throws Exception {
    return run(Files.readString(Path.of("src/test/resources/scheduler.sh")), backend).exits(0);
  }

  /** Runs a bash script, which has the arguments as $1 and so on. */
  public ProcessResult run(String script, String... args) throws Exception {
    return start(script, args).finish();
  }

  public TestProcess start(String script, String... args) throws IOException {
    var builder =
        new ProcessBuilder(
            Stream.concat(Stream.of("bash", "-c", script, "bash"), Stream.of(args)).toList());
    builder.directory(folder.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                BIN + ":/usr/bin:/bin",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "HOME",
                folder.toString(),
                "LC_ALL",
                "C",
                "YARNAPP_BUILD",
                "never"));
    builder.environment().putAll(environment);
    return new TestProcess(builder, folder);
  }
}
