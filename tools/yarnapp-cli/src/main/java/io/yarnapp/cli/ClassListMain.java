package io.yarnapp.cli;

import io.yarnapp.cli.command.Yarnapp;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.hadoop.startup.ClassPreloader;
import io.yarnapp.internal.Settings;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;

/**
 * Loads the classes that commands need, so that {@code bin/yarnapp} can have the JVM archive them
 * for class-data sharing. It reaches no cluster.
 */
public final class ClassListMain {
  /** Where the classes of a Hadoop client are. One that is missing here loads as usual. */
  private static final Pattern WANTED =
      Pattern.compile(
          "(io/yarnapp/.*|picocli/.*|com/ctc/wstx/.*|org/apache/log4j/(spi/|helpers/)?[^/]*"
              + "|org/apache/hadoop/("
              + "thirdparty/(protobuf|com/google/common/(base|cache|collect|net))"
              + "|conf|fs|fs/(permission|impl|viewfs|statistics|statistics/impl)|io|io/retry|ipc|ipc/protobuf|net|util|tracing|metrics2/(lib|impl)"
              + "|security|security/(token|proto)|mapred|mapreduce|mapreduce/(util|v2/util|split|filecache)"
              + "|hdfs|hdfs/(client/impl|inotify|net|protocol|protocol/(proto|datatransfer)|protocolPB|util)"
              + "|yarn/(api|api/.*|client|client/api|client/api/impl|conf|proto|util|util/resource)"
              + ")/[^/]*)\\.class");

  private ClassListMain() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream unread = new ByteArrayOutputStream();
    CommandContext context =
        new CommandContext(
            new Terminal(unread, unread, false), Collections.emptyMap(), handler -> {});
    Yarnapp.execute(context, "--help");
    Yarnapp.execute(context, "run", "--help");
    Yarnapp.execute(context, "completion");
    runLocally(context);
    callNobody(context);
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!new File(jar).isFile()) {
        continue;
      }
      try (JarFile file = new JarFile(jar)) {
        file.stream()
            .map(JarEntry::getName)
            .filter(name -> WANTED.matcher(name).matches())
            .forEach(ClassListMain::load);
      }
    }
  }

  /** Lambdas and the JDK's classes are archived only if they are used. */
  private static void runLocally(CommandContext context) throws IOException {
    File root = Files.createTempDirectory("yarnapp-class-list").toFile();
    try {
      for (String line :
          Arrays.asList("exec --key=k echo", "status k", "wait --json k", "logs k", "list")) {
        List<String> words = new ArrayList<>(Arrays.asList(line.split(" ", -1)));
        words.addAll(1, Arrays.asList("--backend=local", "-D", Settings.ROOT + "=" + root));
        Yarnapp.execute(context, words.toArray(new String[0]));
      }
    } finally {
      FileUtil.fullyDelete(root);
    }
  }

  /** Goes through Hadoop's client as far as a socket of this JVM's own, which hangs up. */
  private static void callNobody(CommandContext context) throws IOException {
    try (ServerSocket nobody =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      Future<?> hangUps =
          Threads.start(
              "hang-up",
              () -> {
                while (true) {
                  try (Socket call = nobody.accept()) {
                    call.shutdownOutput();
                    LocalFiles.drain(call.getInputStream());
                  }
                }
              });
      ClassPreloader.start();
      Yarnapp.execute(
          context,
          "status",
          "-D",
          Settings.CONF_DIR + "=" + System.getProperty("java.home"),
          "-D",
          "fs.defaultFS=hdfs://127.0.0.1:" + nobody.getLocalPort(),
          "k");
      hangUps.cancel(true);
    }
  }

  private static void load(String entry) {
    try {
      Class.forName(
          entry.replace('/', '.').substring(0, entry.lastIndexOf('.')),
          false,
          ClassListMain.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      // It needs a server's jars, so no client command uses it.
    }
  }
}
