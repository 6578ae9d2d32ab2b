package io.yarnapp.cli;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Loads the classes that commands need, so that {@code bin/yarnapp} can have the JVM archive them
 * for class-data sharing. It reaches no cluster.
 */
public final class Rehearsal {
  /** Where the classes of a Hadoop client are. One that is missing here loads as usual. */
  private static final Pattern WANTED =
      Pattern.compile(
          "(io/yarnapp/.*|com/ctc/wstx/.*|org/apache/log4j/(spi/|helpers/)?[^/]*"
              + "|org/apache/hadoop/("
              + "thirdparty/(protobuf|com/google/common/(base|cache|collect))"
              + "|conf|fs|fs/(permission|impl|viewfs)|io|io/retry|ipc|ipc/protobuf|net|util|tracing|metrics2/(lib|impl)"
              + "|security|security/(token|proto)|mapred|mapreduce|mapreduce/(v2/util|split|filecache)"
              + "|hdfs|hdfs/(client/impl|protocol|protocol/(proto|datatransfer)|protocolPB|util)"
              + "|yarn/(api|api/.*|client|client/api|client/api/impl|conf|proto|util|util/resource)"
              + ")/[^/]*)\\.class");

  private Rehearsal() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream unread = new ByteArrayOutputStream();
    Caller caller =
        new Caller(new Terminal(unread, unread, false), Collections.emptyMap(), handler -> {});
    Yarnapp.execute(caller, "--help");
    Yarnapp.execute(caller, "run", "--help");
    Yarnapp.execute(caller, "completion");
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      try (JarFile file = new JarFile(jar)) {
        file.stream()
            .map(JarEntry::getName)
            .filter(name -> WANTED.matcher(name).matches())
            .forEach(Rehearsal::load);
      }
    }
  }

  private static void load(String entry) {
    try {
      Class.forName(
          entry.replace('/', '.').substring(0, entry.lastIndexOf('.')),
          false,
          Rehearsal.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      // It needs a server's jars, so no client command uses it.
    }
  }
}
