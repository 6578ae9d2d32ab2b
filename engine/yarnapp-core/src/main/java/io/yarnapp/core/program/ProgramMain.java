package io.yarnapp.core.program;

import io.yarnapp.core.Fields;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.spi.CurrentContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Map;

/**
 * The main class of a program's JVM. Its one argument is the folder of the {@link MessageFolder},
 * and its standard input holds the secrets, so that they need no file.
 */
public final class ProgramMain {
  private ProgramMain() {}

  /** Returns the standard input that gives a program these secrets. */
  public static byte[] inputFor(Map<String, String> secrets) throws IOException {
    return new Fields().putMap("secret", secrets).toBytes();
  }

  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    LocalFiles.copy(System.in, input);
    ProgramContext context =
        new ProgramContext(
            new MessageFolder(Paths.get(args[0])), Fields.parse(input.toByteArray()).map("secret"));
    CurrentContext.setForJvm(context);
    Runnable flush =
        new Runnable() {
          @Override
          public void run() {
            context.flush();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(flush, "yarnapp-last-report"));
    if (!context.run(ClassLoader.getSystemClassLoader())) {
      System.exit(1);
    }
  }
}
