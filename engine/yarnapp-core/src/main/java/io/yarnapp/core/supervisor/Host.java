package io.yarnapp.core.supervisor;

import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The place where a supervisor runs. A backend provides it. */
public interface Host {
  /** Returns the id of the application that this supervisor belongs to. */
  String application();

  /** Returns the id of its container. */
  String container();

  /** Returns the name of its machine. */
  String name();

  /** Returns an empty private folder for the attempt with this number. */
  Path folder(int attempt) throws IOException;

  /**
   * Returns where one of the run's files lies on this machine, as it was shipped. The supervisor
   * only reads it.
   *
   * @throws IOException if it cannot be had for now
   */
  default Path shipped(Shipment shipment) throws IOException {
    return Paths.get(shipment.location);
  }

  /** Returns the settings that the spec's own are laid over. Called only if the program asks. */
  default Map<String, String> settings() {
    return Collections.emptyMap();
  }

  /** Starts the program, with the folder and the launch message ready. */
  Program start(RunRecord run, Exchange exchange, ProgramOutput output) throws IOException;

  /** Returns the backend's own name for this container's work, which the claim keeps. */
  default Optional<String> task() {
    return Optional.empty();
  }

  /**
   * Called before each claim.
   *
   * @throws io.yarnapp.core.Refusal if this is no place for the program, which fails the run
   */
  default void admit(RunRecord run) throws IOException {}

  /** Returns what the platform says of an earlier container that left its claim open. */
  default String diagnose(Claim abandoned) {
    return "";
  }

  /** Returns the time of day, in milliseconds, at which to stop because the host's tokens end. */
  default long lastMoment() {
    return Long.MAX_VALUE;
  }

  /** Hears the program's progress. */
  default void progress(double fraction) {}

  /** Stops what the program has started on the platform up to an attempt that was cut short. */
  default void stopChildren(RunRecord run, Claim attempt) {}

  /** Returns whether the platform has removed the container's files and left its processes. */
  default boolean stripped() {
    return false;
  }

  /** Sets what to do in the moment that is left when the platform kills this container. */
  default void whenKilled(Runnable action) {}

  /** Returns whether the platform is killing this container, so that an exit is no verdict. */
  default boolean beingKilled() throws InterruptedException {
    return false;
  }
}
