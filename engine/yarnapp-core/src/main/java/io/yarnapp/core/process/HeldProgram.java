package io.yarnapp.core.process;

import io.yarnapp.core.output.ProgramOutput;

/**
 * A JVM that starts while its attempt is being claimed. It loads nothing of the program's until it
 * gets its start message.
 */
public interface HeldProgram {
  /** Call it once the claim is stored, and then send the start message. */
  RunningProgram release(ProgramOutput output);

  /** Kills it, with no trace in the record. */
  void discard();
}
