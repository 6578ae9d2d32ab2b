package io.yarnapp.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Fields;
import io.yarnapp.spi.CurrentContext;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Map;

/**
 * The main class of a program's JVM. Its one argument is the folder of the {@link MessageFolder},
 * and its standard input begins with any secrets.
 */
public final class ProgramMain {
  /** System properties for this class alone, which the program does not see. */
  public static final String HAS_SECRETS = "yarnapp.start.secrets";

  public static final String CLASS_PATH = "yarnapp.start.path";
  public static final String JAR = "yarnapp.start.jar";
  public static final String MAIN_CLASS = "yarnapp.start.class";

  private ProgramMain() {}

  /** Returns the start of the standard input that gives a program these secrets. */
  public static byte[] inputFor(Map<String, String> secrets) throws IOException {
    byte[] fields = new Fields().putMap("secret", secrets).toBytes();
    return ByteBuffer.allocate(Integer.BYTES + fields.length)
        .putInt(fields.length)
        .put(fields)
        .array();
  }

  /** With no buffer, so that the program's own input stays for it or its children. */
  private static Map<String, String> readSecrets() throws IOException {
    DataInputStream in = new DataInputStream(new FileInputStream(FileDescriptor.in));
    byte[] fields = new byte[in.readInt()];
    in.readFully(fields);
    return Fields.parse(fields).map("secret");
  }

  /** NIO's channels would take longer to load than all of this class's work. */
  private static String textOf(File file) throws IOException {
    byte[] bytes = new byte[(int) file.length()];
    try (DataInputStream in = new DataInputStream(new FileInputStream(file))) {
      in.readFully(bytes);
    }
    return new String(bytes, UTF_8);
  }

  public static void main(String[] args) throws IOException {
    String jar = System.clearProperty(JAR);
    if (jar != null) {
      System.setProperty("java.class.path", jar);
    }
    String listed = System.clearProperty(CLASS_PATH);
    if (listed != null) {
      System.setProperty("java.class.path", textOf(new File(listed)));
    }
    ProgramContext context =
        new ProgramContext(
            new MessageFolder(Paths.get(args[0])),
            System.clearProperty(HAS_SECRETS) != null
                ? readSecrets()
                : Collections.<String, String>emptyMap());
    CurrentContext.setForJvm(context);
    Runnable flush =
        new Runnable() {
          @Override
          public void run() {
            context.flush();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(flush, "yarnapp-last-report"));
    String mainClass = System.clearProperty(MAIN_CLASS);
    if (mainClass != null) {
      context.setMainClass(mainClass);
    }
    if (!context.run(ClassLoader.getSystemClassLoader())) {
      System.exit(1);
    }
  }
}
