package io.yarnapp.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.LocalFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the Java snippets of the README and the manual, and follows their links. */
class ManualTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\n(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)");
  private static final Pattern CLASS_NAME = Pattern.compile("(?m)^[a-z ]*class (\\w+)");

  /** The README's snippets are whole files. The manual's leave out the imports. */
  private static final String IMPORTS =
      """
      import static org.assertj.core.api.Assertions.*; import io.yarnapp.*; import io.yarnapp.testkit.*;
      import io.yarnapp.testkit.contract.*; import java.nio.file.*; import java.time.*; import java.util.*;
      import org.junit.jupiter.api.*; import org.junit.jupiter.api.extension.*;
      """;

  private static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(LocalFiles.children(Path.of("../docs")));
    pages.removeIf(Files::isDirectory);
    pages.add(Path.of("../README.md"));
    return pages;
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    for (Path page : pages()) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("a link in %s", page).exists();
        if (!link.group(2).isEmpty()) {
          assertThat(anchorsOf(target))
              .as("a link from %s to %s", page, target)
              .contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(heading ->
            heading.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  @Test
  void everyJavaBlockCompiles(@TempDir Path folder) throws IOException {
    List<String> sources = new ArrayList<>();
    for (Path page : pages()) {
      for (MatchResult block : JAVA_BLOCK.matcher(Files.readString(page)).results().toList()) {
        Matcher named = CLASS_NAME.matcher(block.group(1));
        boolean whole = named.find();
        String name = whole ? named.group(1) : "Snippet" + sources.size();
        String source =
            whole
                ? block.group(1)
                : "class "
                    + name
                    + " { void run(Launcher launcher) throws Exception {\n"
                    + block.group(1)
                    + "}}";
        sources.add(
            Files.writeString(
                    folder.resolve(name + ".java"),
                    (page.endsWith("README.md") ? "" : IMPORTS) + source,
                    StandardOpenOption.CREATE_NEW)
                .toString());
      }
    }
    assertThat(sources).hasSizeGreaterThan(5);

    List<String> args =
        new ArrayList<>(
            List.of(
                "--release",
                "25",
                "-proc:none",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path")));
    args.addAll(sources);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int code =
        javax.tools.ToolProvider.getSystemJavaCompiler()
            .run(null, log, log, args.toArray(String[]::new));
    assertThat(code).as(log.toString(UTF_8)).isZero();
  }
}
