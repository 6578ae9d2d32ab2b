package io.yarnapp.hadoop.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkTagsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "app.jar --conf spark.yarn.tags=apps|0 site,run",
        "--master yarn -v --name=x app.jar|4 site,run",
        "--conf spark.yarn.tags=a --conf=spark.yarn.tags=b,c -c x=y app.py|5 b,c,run",
        "--properties-file OWN app.jar|2 own,run",
        "--properties-file /absent app.jar|2 option,run",
        "--properties-file /absent --load-spark-defaults app.jar|3 site,run",
        "run-example --name --conf SparkPi|3 site,run"
      })
  void theRunsTagsJoinThoseThatWouldHaveWon(String line, String answer) throws IOException {
    Path defaults = Files.writeString(folder.resolve("defaults"), "spark.yarn.tags   site \r\n");
    Path own = Files.writeString(folder.resolve("own"), "spark.yarn.tags=own");
    Map<String, String> variables =
        Map.of(
            SparkTags.VARIABLE,
            "run",
            SparkTags.OPTIONS_VARIABLE,
            "-Xmx1g " + SparkTags.option("-Dspark.yarn.tags=option", "run"));

    assertThat(
            SparkTags.answer(
                List.of(line.replace("OWN", own.toString()).split(" ")), defaults, variables))
        .isEqualTo(answer);
  }
}
