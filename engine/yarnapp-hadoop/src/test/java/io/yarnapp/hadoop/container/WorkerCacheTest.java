package io.yarnapp.hadoop.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerCacheTest {
  @TempDir Path folder;

  @Test
  void pastItsSizeTheFilesThatWereUsedLongestAgoGoButNotDuringARun() throws IOException {
    Configuration conf = new Configuration();
    conf.set(Settings.ROOT, folder.toUri().toString());
    WorkerCache cache = new WorkerCache(folder.resolve("cache"), 2500);
    Map<String, Path> fetched = new HashMap<>();
    try (UserFolder home = UserFolder.ofShipped(conf, UserGroupInformation.getCurrentUser())) {
      for (String name : List.of("a", "b", "c", "a")) {
        Path source = Files.write(folder.resolve(name), new byte[1000]);
        fetched.put(
            name,
            cache.get(
                new ShippedFile(ShippedFile.Kind.FILE, name, source.toUri().toString()),
                true,
                home.files));
      }
      assertThatThrownBy(() ->
              cache.get(
                  new ShippedFile(ShippedFile.Kind.FILE, "gone", folder.toUri() + "gone"),
                  true,
                  home.files))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("cannot fetch \"gone\"");
    }
    assertThat(fetched.values()).allMatch(Files::exists);

    cache.trim();

    assertThat(fetched.keySet().stream().filter(name -> Files.exists(fetched.get(name))))
        .containsExactlyInAnyOrder("a", "c");
  }
}
