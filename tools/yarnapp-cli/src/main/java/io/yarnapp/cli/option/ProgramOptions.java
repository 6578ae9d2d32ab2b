package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.files.SpecFiles;
import java.io.File;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say what a program is given. */
public final class ProgramOptions {
  @Option(
      names = "--jar",
      order = 1,
      paramLabel = "PATH",
      description = "Add a jar, folder, quoted glob or hdfs: URI to the class path.")
  List<String> jars = new ArrayList<>();

  @Option(
      names = "--file",
      order = 2,
      paramLabel = "PATH[#NAME]",
      description = "Put a file, folder or quoted glob in the working directory.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--archive",
      order = 3,
      paramLabel = "PATH[#NAME]",
      description = "Unpack a zip, jar, tar or tgz there.")
  List<String> archives = new ArrayList<>();

  @Option(
      names = "--env",
      order = 4,
      paramLabel = "K[=V]",
      description = "Set a variable. K alone passes yours on as a secret, which is in no record.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      order = 5,
      paramLabel = "OPTION",
      parameterConsumer = NextWord.class,
      description = "Add one option for the program's JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--setting",
      order = 6,
      paramLabel = "K=V",
      description = "Set a value for the program alone.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--isolated", order = 7, description = "Keep Hadoop's jars off the class path.")
  boolean isolated;

  @Option(
      names = "--with-hadoop",
      order = 7,
      description = "Put them on that of an executable jar.")
  boolean withHadoop;

  @Option(
      names = "--dependencies",
      order = 9,
      paramLabel = "CLASSPATH",
      description = "Ship a class path, less what the cluster has.")
  List<String> dependencies = new ArrayList<>();

  @Option(
      names = "--stdin",
      order = 10,
      paramLabel = "FILE",
      description = "The program's standard input; - for this command's own.")
  @Nullable String stdin;

  @Option(
      names = "--collect",
      order = 11,
      paramLabel = "GLOB",
      description = "Keep what matches in the working directory, for fetch.")
  List<String> collect = new ArrayList<>();

  @Option(
      names = "--java-home",
      order = 8,
      paramLabel = "FOLDER",
      description = "The JDK on the node that runs the program.")
  @Nullable String javaHome;

  public void applyTo(AppSpec.Builder spec, Map<String, String> environment) {
    jars.forEach(jar -> spec.jar(location(jar)));
    files.forEach(file -> ship(file, spec::file, spec::file));
    archives.forEach(archive -> ship(archive, spec::archive, spec::archive));
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      String value = parts.length == 2 ? parts[1] : environment.get(variable);
      if (value == null) {
        throw new YarnAppException(
            "--env needs K=V, or the name of a variable that is set: " + variable);
      }
      if (parts.length == 2) {
        spec.env(parts[0], value);
      } else {
        spec.secretEnv(variable, value);
      }
    }
    jvmOptions.forEach(spec::jvmOption);
    settings.forEach(spec::setting);
    if (isolated && withHadoop) {
      throw new YarnAppException("--isolated and --with-hadoop contradict each other");
    } else if (isolated || withHadoop) {
      spec.isolated(isolated);
    }
    dependencies.forEach(spec::dependencies);
    Optional.ofNullable(stdin)
        .ifPresent(file -> spec.stdin(Paths.get(file.equals("-") ? "/dev/stdin" : file)));
    collect.forEach(spec::collect);
    Optional.ofNullable(javaHome).ifPresent(spec::javaHome);
  }

  /** Reads Hadoop's form {@code PATH#NAME}, unless the "#" is part of a local file's path. */
  private static void ship(
      String text, Consumer<String> plain, BiConsumer<String, String> renamed) {
    int mark = text.lastIndexOf('#');
    if (mark < 0 || new File(text).exists()) {
      plain.accept(location(text));
    } else {
      renamed.accept(location(text.substring(0, mark)), text.substring(mark + 1));
    }
  }

  /** Returns a URI as it is, and a path in full. */
  public static String location(String text) {
    if (text.isEmpty()) {
      // As a path it would ship the whole current folder.
      throw new YarnAppException("--jar, --file and --archive need a path: \"\"");
    }
    return SpecFiles.isRemote(text) || text.startsWith("file:/")
        ? text
        : Paths.get(text).toAbsolutePath().normalize().toString();
  }

  /** Takes the next word even if it looks like one of our options, as {@code -Dx=y} does. */
  static final class NextWord implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new ParameterException(command.commandLine(), "--jvm-option needs a value");
      }
      option.<List<String>>getValue().add(words.pop());
    }
  }
}
