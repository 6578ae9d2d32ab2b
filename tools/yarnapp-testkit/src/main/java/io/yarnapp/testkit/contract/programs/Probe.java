package io.yarnapp.testkit.contract.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppContext;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * A plain {@code main} that writes down what it was given, and leaves work for after its return.
 */
public final class Probe {
  /** The stage's file, in {@link Properties} format, that holds what the program saw. */
  public static final String REPORT = "report";

  /** Classes of libraries that Hadoop has too. The report has each one's {@code toString}. */
  public static final String JACKSON = "com.fasterxml.jackson.core.JsonFactory";

  /** As {@link #JACKSON}. */
  public static final String SLF4J = "org.slf4j.helpers.BasicMarkerFactory";

  private Probe() {}

  /** Takes the stage, then any arguments. */
  public static void main(String[] args) throws Exception {
    Stage stage = Stage.enter(args);
    try (OutputStream out = Files.newOutputStream(stage.file(REPORT))) {
      observe(args).store(out, null);
    }
    Sleepers.start(stage);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Thread main = Thread.currentThread();
    new Thread(() -> finishAfter(main)).start();
    System.out.println("微博");
  }

  private static Properties observe(String[] args) throws Exception {
    Properties seen = new Properties();
    for (int i = 1; i < args.length; i++) {
      seen.setProperty("arg." + (i - 1), args[i]);
    }
    AppContext context = AppContext.current();
    context.settings().forEach((name, value) -> seen.setProperty("setting." + name, value));
    seen.setProperty("runId", context.runId());
    seen.setProperty("applicationId", context.applicationId());
    System.getenv().forEach((name, value) -> seen.setProperty("env." + name, value));
    for (String name : System.getProperties().stringPropertyNames()) {
      seen.setProperty("property." + name, System.getProperty(name));
    }
    seen.setProperty("classPathHasItsLibraries", String.valueOf(classPathHas(JACKSON)));
    seen.setProperty("stdin", String.valueOf(System.in.read()));
    for (String library : Arrays.asList(JACKSON, SLF4J)) {
      seen.setProperty(library, Class.forName(library).getConstructor().newInstance().toString());
    }
    context
        .setting("probe.resource")
        .ifPresent(
            name -> seen.setProperty("resource", String.valueOf(Probe.class.getResource(name))));
    for (String name : context.setting("probe.files").orElse("").split(":", -1)) {
      seen.setProperty("file." + name, contents(Paths.get(name)));
    }
    return seen;
  }

  /** As a program that starts another JVM would need it. */
  private static boolean classPathHas(String className) throws IOException {
    List<URL> entries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      entries.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(entries.toArray(new URL[0]), null)) {
      return loader.findResource(className.replace('.', '/') + ".class") != null;
    }
  }

  private static String contents(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      return e.toString();
    }
  }

  private static void finishAfter(Thread main) {
    try {
      main.join();
      // Work that takes longer than a backend needs to end a program whose main has returned.
      Thread.sleep(500);
      System.out.println("thread");
      AppContext.current().result("thread", "done");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
