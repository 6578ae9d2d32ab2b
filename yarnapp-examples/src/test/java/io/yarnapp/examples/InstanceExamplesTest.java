package io.yarnapp.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples with instances, as a user's unit test would run them. */
class InstanceExamplesTest {
  @Test
  void aBackfillRepeatsOnlyTheDayWhoseFileWasMissing(@TempDir Path sales) throws Exception {
    Files.writeString(sales.resolve("2027-02-27.txt"), "1.10\n2.20\n");
    Files.writeString(sales.resolve("2027-03-01.txt"), "5\n");
    AppSpec spec =
        Backfill.over(sales.toString(), LocalDate.of(2027, 2, 27), LocalDate.of(2027, 3, 1))
            .build();
    try (Launcher launcher = Launcher.open("local")) {
      assertThat(launcher.launch(spec).await().unsuccessfulInstances()).containsOnlyKeys(1);

      Files.writeString(sales.resolve("2027-02-28.txt"), "4\n");
      Run again = launcher.launch(spec);

      assertThat(again.await().attempts()).isOne();
      assertThat(again.stdout())
          .isEqualTo("[0] 2027-02-27 3.30\n[1] 2027-02-28 4\n[2] 2027-03-01 5\n");
    }
  }

  @Test
  void aRingAddsUpItsMembersNumbers() throws Exception {
    try (Launcher launcher = Launcher.open("local")) {
      Run run = launcher.launch(RingSum.of(1, 20, 300, 4000).build());

      assertThat(run.await().message()).isEqualTo("All 4 instances succeeded");
      assertThat(run.instance(0).status().outcome().orElseThrow().results())
          .containsEntry("sum", "4321");
    }
  }
}
