package io.yarnapp.testkit.contract;

import static java.util.stream.Collectors.toList;

import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Stream;

/** Asks Linux which of a program's processes are alive. */
final class Processes {
  private Processes() {}

  /** Returns the ids of the program and its {@link Sleepers} that are still running. */
  static List<String> alive(Stage stage) {
    return Stream.concat(
            stage.marks(Stage.STARTED).stream(), stage.marks(Sleepers.SLEEPING).stream())
        .filter(Processes::isAlive)
        .collect(toList());
  }

  private static boolean isAlive(String pid) {
    try {
      // An orphan stays a zombie for as long as nobody collects it, as in many containers.
      return Files.readAllLines(Paths.get("/proc", pid, "status")).stream()
          .noneMatch(line -> line.matches("State:\\s+[ZX].*"));
    } catch (IOException gone) {
      return false;
    }
  }
}
