package io.yarnapp.core.supervisor;

import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.HeldProgram;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Map;

/** What one run's program gets in a {@link NodeSession}. A backend provides it. */
public interface ProgramHost {

  /** Returns an empty private folder for the attempt with this number. */
  Path folder(int attempt) throws IOException;

  /**
   * Returns where one of the run's files lies on this machine, as it was shipped. The supervisor
   * only reads it.
   *
   * @throws IOException if it cannot be had for now
   */
  default Path shipped(ShippedFile shipped) throws IOException {
    return Paths.get(shipped.location);
  }

  /** Returns the settings that the spec's own are laid over. Called only if the program asks. */
  default Map<String, String> settings() {
    return Collections.emptyMap();
  }

  /** Starts the program, with the folder and the start message ready. */
  RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output)
      throws IOException;

  /** Returns whether {@link #hold} can take the place of {@link #start}. */
  default boolean canHold(RunRecord run) {
    return false;
  }

  /** Starts the program's JVM ahead of a claim, which the record given has already. */
  default HeldProgram hold(RunRecord run, MessageFolder messages) throws IOException {
    throw new UnsupportedOperationException();
  }

  /**
   * Called before each claim.
   *
   * @throws io.yarnapp.core.Refusal if this is no place for the program, which fails the run
   */
  default void admit(RunRecord run) throws IOException {}

  /** Hears the program's progress. */
  default void progress(double fraction) {}
}
