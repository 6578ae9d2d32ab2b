package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An executable jar runs as under {@code java -jar}. */
abstract class JarContract extends Contract {
  private static final String MAIN =
      "package acme; public class App { public static void main(String[] args) throws Exception {"
          + " String.class.getDeclaredField(\"hash\").setAccessible(true);"
          + " ClassLoader loader = App.class.getClassLoader();"
          + " System.out.println(Library.greet(args[0]) + \" hadoop=\" + (loader.getResource(\"core-default.xml\") != null)"
          + " + \" settings=\" + (loader.getResource(\"app.properties\") != null) + \" \" + new java.util.Scanner(System.in).nextLine()"
          + " + \" \" + new java.util.jar.JarFile(System.getProperty(\"java.class.path\")).getEntry(\"acme/App.class\"));"
          + " throw new java.lang.reflect.InvocationTargetException(new IllegalStateException(\"no bean\", new java.io.IOException(\"no database\"))); } }";

  JarContract(Subject subject) {
    super(subject);
  }

  private Path jar(Path file, String manifest, Path classes, String name) throws IOException {
    Path content = newFolder();
    Fixtures.write(content.resolve("META-INF/MANIFEST.MF"), "Manifest-Version: 1.0\n" + manifest);
    Files.copy(
        classes.resolve(name),
        Files.createDirectories(content.resolve("acme")).resolve(Paths.get(name).getFileName()));
    Files.createDirectories(file.getParent());
    return Fixtures.zip(content, file);
  }

  @Test
  void aThinJarHasItsLibrariesItsOpensAndItsInputAndFailsByItsRootCause() throws Exception {
    Map<String, String> sources = new HashMap<>();
    sources.put("acme.App", MAIN);
    sources.put(
        "acme.Library",
        "package acme; class Library { static String greet(String name) { return Deeper.WORD.trim() + name; } }");
    sources.put("acme.Deeper", "package acme; class Deeper { static String WORD = \"hello:\"; }");
    Path classes = Fixtures.compile(newFolder(), sources);
    Path home = newFolder();
    jar(home.resolve("deeper.jar"), "", classes, "acme/Deeper.class");
    jar(
        home.resolve("lib/my library.jar"),
        "Class-Path: ../deeper.jar ../app.jar\n",
        classes,
        "acme/Library.class");
    Path app =
        jar(
            home.resolve("app.jar"),
            "Main-Class: acme.App\nClass-Path: . lib/absent.jar lib/my%20library.jar\nAdd-Opens: java.base/java.lang\n",
            classes,
            "acme/App.class");

    Run run =
        launcher.launch(
            subject
                .place(AppSpec.executableJar(app))
                .args("Ada")
                .secret("ahead", "of the input")
                .file(Fixtures.write(home.resolve("app.properties"), ""))
                .stdin(Fixtures.write(home.resolve("input"), "typed\n"))
                .build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(run.stdout())
        .as(outcome.stderrTail())
        .isEqualTo("hello:Ada hadoop=false settings=true typed acme/App.class\n");
    assertThat(outcome.message())
        .isEqualTo(
            "The program threw java.lang.IllegalStateException: no bean, caused by java.io.IOException: no database");
    assertThat(run.status().name()).isEqualTo("app.jar");
    assertRefused(
        launcher, AppSpec.executableJar(home.resolve("deeper.jar")), "names no Main-Class");
    assertRefused(launcher, AppSpec.executableJar(home.resolve("input")), "not a whole jar");
  }
}
