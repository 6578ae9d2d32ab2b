package io.yarnapp.mapreduce;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.Size;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Texts;
import io.yarnapp.core.reader.OutputRelay;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.internal.Settings;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * The classic driver: runs {@code -D app.class} with the comma-separated {@code -D app.args} as one
 * MapReduce job, copies its output, and returns its exit code. It takes Hadoop's generic options,
 * and runs in the caller's JVM, from its own {@code main} or through {@link ToolRunner}.
 */
public final class AppMapReduce extends Configured implements Tool {
  private static final String CLASS = "app.class";
  private static final String ARGS = "app.args";

  private OutputRelay.Sink sink = AppMapReduce::print;

  public static void main(String[] args) throws Exception {
    int code;
    try {
      checkConfFiles(args);
      AppMapReduce tool = new AppMapReduce();
      // System.out does not say why a write has failed.
      OutputStream out = new FileOutputStream(FileDescriptor.out);
      OutputStream err = new FileOutputStream(FileDescriptor.err);
      tool.sink =
          (channel, bytes, length) ->
              (channel == Channel.STDOUT ? out : err).write(bytes, 0, length);
      code = ToolRunner.run(tool, args);
    } catch (IOException | RuntimeException e) {
      // Hadoop's option parser reads the files that the options name.
      code = refuse(Texts.cause(e));
    }
    System.exit(code);
  }

  /** Hadoop's options come in pairs, before any other word. */
  private static void checkConfFiles(String[] args) {
    for (int i = 0;
        i + 1 < args.length && args[i].startsWith("-");
        i += args[i].matches("-D.+") ? 1 : 2) {
      if (args[i].matches("--?conf")) {
        Settings.confFile(new org.apache.hadoop.fs.Path(args[i + 1]).toUri().getPath());
      }
    }
  }

  /** Runs the program with {@code app.args}, followed by these arguments. */
  @Override
  public int run(String[] args) throws InterruptedException {
    Configuration conf = getConf() != null ? getConf() : new Configuration();
    if (conf.getTrimmed(CLASS, "").isEmpty()) {
      return refuse(
          "Name the program's class with -D "
              + CLASS
              + "=CLASS, its arguments with -D "
              + ARGS
              + "=A,B and its jars with -libjars");
    }
    Map<String, String> settings = ClusterConf.chosen(conf);
    settings.keySet().removeIf(name -> name.matches("tmp(jars|files|archives)"));
    settings.replaceAll(
        (name, raw) -> name.equals(ARGS) ? raw : ClusterConf.resolved(conf, name, raw));
    boolean launched = false;
    try (Launcher launcher = new MapReduceBackend().open(Settings.checked(settings))) {
      Run run = launcher.launch(spec(conf, args));
      launched = true;
      note("run " + run.id());
      return finish(run);
    } catch (LaunchException e) {
      note(Texts.cause(e));
      return e.mayHaveStarted() ? ExitCodes.GAVE_UP : ExitCodes.REFUSED;
    } catch (YarnAppException | IllegalArgumentException e) {
      note(Texts.cause(e));
      return launched ? ExitCodes.GAVE_UP : ExitCodes.REFUSED;
    }
  }

  private static AppSpec spec(Configuration conf, String[] args) {
    AppSpec.Builder spec = AppSpec.builder(conf.getTrimmed(CLASS));
    // Hadoop's own list reader would drop empty items and resolve ${...}.
    String listed = conf.getRaw(ARGS);
    if (listed != null && !listed.isEmpty()) {
      spec.args(listed.split(",", -1));
    }
    eachFile(conf, "tmpjars", (location, name) -> spec.jar(location));
    eachFile(conf, "tmpfiles", spec::file);
    eachFile(conf, "tmparchives", spec::archive);
    if (!conf.get(MRJobConfig.JOB_NAME, "").isEmpty()) {
      spec.name(conf.get(MRJobConfig.JOB_NAME));
    }
    if (conf.getLong(MRJobConfig.MAP_MEMORY_MB, -1) > 0) {
      spec.memory(Size.ofMebibytes(conf.getLong(MRJobConfig.MAP_MEMORY_MB, -1)));
    }
    return spec.args(args).build();
  }

  /** Reads what Hadoop's option parser has made of -libjars, -files or -archives. */
  private static void eachFile(
      Configuration conf, String setting, BiConsumer<String, String> action) {
    for (String item : conf.getStringCollection(setting)) {
      URI uri = URI.create(item);
      String path = uri.getPath();
      String location =
          uri.getScheme() == null || uri.getScheme().equals("file")
              ? path
              : uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "") + path;
      action.accept(
          location, uri.getFragment() != null ? uri.getFragment() : new File(path).getName());
    }
  }

  private int finish(Run run) throws InterruptedException {
    OutputRelay relay =
        new OutputRelay(channel -> run.follow(channel, 0), sink, AppMapReduce::note);
    Outcome outcome = run.await();
    boolean passedOn = relay.awaitAll();
    note(outcome.toString());
    return ExitCodes.withOutput(outcome, passedOn);
  }

  private static void print(Channel channel, byte[] bytes, int length) throws IOException {
    PrintStream to = channel == Channel.STDOUT ? System.out : System.err;
    to.write(bytes, 0, length);
    if (to.checkError()) {
      throw new IOException("the write failed");
    }
  }

  private static void note(String message) {
    System.err.println("yarnapp: " + Texts.oneLine(message));
  }

  private static int refuse(String reason) {
    note(reason);
    return ExitCodes.REFUSED;
  }
}
