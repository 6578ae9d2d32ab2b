package io.yarnapp.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\n(.*?)^```");
  private static final Pattern CLASS_NAME = Pattern.compile("(?m)^[a-z ]*class (\\w+)");

  @Test
  void everyJavaBlockCompilesAsASourceFile(@TempDir Path folder) throws IOException {
    List<MatchResult> blocks =
        JAVA_BLOCK.matcher(Files.readString(Path.of("../README.md"))).results().toList();
    assertThat(blocks).isNotEmpty();
    List<String> args =
        new ArrayList<>(List.of("--release", "8", "-proc:none", "-d", folder.toString()));
    Collections.addAll(args, "-cp", System.getProperty("java.class.path"));
    for (MatchResult block : blocks) {
      Matcher name = CLASS_NAME.matcher(block.group(1));
      assertThat(name.find()).as("a class in %s", block.group()).isTrue();
      args.add(
          Files.writeString(folder.resolve(name.group(1) + ".java"), block.group(1)).toString());
    }
    ByteArrayOutputStream log = new ByteArrayOutputStream();

    int code =
        ToolProvider.getSystemJavaCompiler().run(null, log, log, args.toArray(String[]::new));

    assertThat(code).as(log.toString(UTF_8)).isZero();
  }
}
