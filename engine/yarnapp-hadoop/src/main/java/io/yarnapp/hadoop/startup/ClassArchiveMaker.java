package io.yarnapp.hadoop.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Jvms;
import io.yarnapp.core.LocalFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Has the JDK write a {@link ClassArchive}. Of processes that try together, one does. */
public final class ClassArchiveMaker {

  private static final File NOWHERE = new File("/dev/null");

  /** As in {@code bin/yarnapp}. */
  private static final String COMMANDS_MODULE_OPTION = "--enable-native-access=ALL-UNNAMED";

  private final Path file;
  private final String jars;
  private final Path list;

  ClassArchiveMaker(Path file, String jars) {
    this.file = file;
    this.jars = jars;
    this.list = Paths.get(file + ".list");
  }

  /**
   * Takes the command line's archive, its jars, and a main class that loads what is to be archived.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    ClassArchiveMaker maker = new ClassArchiveMaker(Paths.get(args[0]), args[1]);
    maker.make(
        COMMANDS_MODULE_OPTION,
        () -> {
          maker.removeOtherVersions();
          return run(
              Jvms.OWN_LAUNCHER,
              "-XX:DumpLoadedClassList=" + maker.list,
              "-cp",
              maker.jars,
              args[2]);
        });
  }

  /** Runs {@link #main} in a process that can outlive this one. */
  void startApart(Class<?> lister, boolean wait) throws IOException, InterruptedException {
    run(
        "/bin/sh",
        "-c",
        wait ? "\"$@\"" : "\"$@\" &",
        "sh",
        "nice",
        Jvms.OWN_LAUNCHER,
        "-cp",
        jars,
        ClassArchiveMaker.class.getName(),
        file.toString(),
        jars,
        lister.getName());
  }

  void makeFrom(Path growingList) throws IOException, InterruptedException {
    make(
        Jvms.OPEN_JAVA_LANG,
        () -> {
          // This JVM is still writing the list, and half a line would fail the dump.
          String text = new String(Files.readAllBytes(growingList), ISO_8859_1);
          Files.write(list, text.substring(0, text.lastIndexOf('\n') + 1).getBytes(ISO_8859_1));
          return true;
        });
  }

  /** A JVM takes its modules from the archive only if both were given the same options for them. */
  private void make(String moduleOption, Lister lister) throws IOException, InterruptedException {
    long before = file.toFile().lastModified();
    try (FileChannel lockFile =
            FileChannel.open(
                Paths.get(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = lockFile.tryLock()) {
      if (lock == null || file.toFile().lastModified() != before) {
        return;
      }
      // Empty first, so that a maker that is killed each time is not started each time. Running
      // JVMs keep the old file.
      Files.deleteIfExists(file);
      Files.createFile(file);
      Path draft = Paths.get(file + ".draft");
      if (!System.getProperty("java.specification.version", "").equals("1.8")
          && lister.writeList()
          && dump(draft, moduleOption)) {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      }
      Files.deleteIfExists(draft);
      Files.deleteIfExists(list);
    }
  }

  /**
   * Its reservations count against YARN's virtual memory limit, so they are small, but for 3 GiB
   * that the JDK takes for symbols.
   */
  private boolean dump(Path draft, String moduleOption) throws IOException, InterruptedException {
    return run(
        Jvms.OWN_LAUNCHER,
        "-XX:+IgnoreUnrecognizedVMOptions",
        moduleOption,
        "-Xshare:dump",
        "-XX:SharedClassListFile=" + list,
        "-XX:SharedArchiveFile=" + draft,
        Jvms.SMALL_COLLECTOR,
        "-Xmx224m",
        "-XX:CompressedClassSpaceSize=128m",
        "-XX:ReservedCodeCacheSize=32m",
        "-cp",
        jars);
  }

  /** The command line's archives are named {@code CLASSPATH-VERSION.jsa}. */
  private void removeOtherVersions() throws IOException {
    String name = String.valueOf(file.getFileName());
    for (Path other : LocalFiles.children(requireNonNull(file.getParent()))) {
      String otherName = String.valueOf(other.getFileName());
      if (otherName.startsWith(name.substring(0, name.indexOf('-') + 1))
          && !otherName.startsWith(name)) {
        Files.deleteIfExists(other);
      }
    }
  }

  private static boolean run(String... command) throws IOException, InterruptedException {
    return new ProcessBuilder(command)
            .redirectInput(NOWHERE)
            .redirectOutput(NOWHERE)
            .redirectError(NOWHERE)
            .start()
            .waitFor()
        == 0;
  }

  private interface Lister {
    boolean writeList() throws IOException, InterruptedException;
  }
}
