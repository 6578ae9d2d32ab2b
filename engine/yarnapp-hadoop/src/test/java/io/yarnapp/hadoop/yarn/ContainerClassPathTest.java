package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.hadoop.startup.Shortcut;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContainerClassPathTest {
  private static Map<String, String> variables(String classPath, Map<String, String> more) {
    Map<String, String> environment = new HashMap<>(more);
    environment.put("CLASSPATH", classPath);
    ContainerClassPath.addTo(environment, "kind");
    return environment;
  }

  @Test
  void jarsKeepTheirOrderAheadOfFoldersWithAnArchiveOrWithout() {
    for (Map<String, String> more :
        List.of(Map.<String, String>of(), Map.of(Shortcut.OFF_VARIABLE, "class-archive"))) {
      Map<String, String> set =
          variables(
              "$PWD:${CONF:-/etc/hadoop}:$PWD/framework/*<CPS>{{HOME}}/share/*:/opt/lzo.jar::{{PWD}}/*",
              more);

      assertThat(set)
          .containsEntry("YARNAPP_JARS", "yarnapp.jar:framework/*:{{HOME}}/share/*:/opt/lzo.jar:*")
          .containsEntry("YARNAPP_FOLDERS", "$PWD:${CONF:-/etc/hadoop}");
      assertThat(set.containsKey("YARNAPP_ARCHIVE")).isEqualTo(more.isEmpty());
    }
  }

  @Test
  void otherJarsHaveAnotherArchive() {
    assertThat(variables("/a/*", Map.of()).get("YARNAPP_ARCHIVE"))
        .isNotEqualTo(variables("/b/*", Map.of()).get("YARNAPP_ARCHIVE"));
  }
}
