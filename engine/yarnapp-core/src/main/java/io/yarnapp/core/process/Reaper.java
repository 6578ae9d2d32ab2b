package io.yarnapp.core.process;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Jvms;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;

/**
 * The main class of a JVM that a {@link Watchdog} starts when its supervisor has died. It kills the
 * program's processes, and leaves word of that in the record: nothing else is evidence of a stop.
 */
public final class Reaper {
  private static final long LIFETIME_MILLIS = 120_000;
  private static final String DISK = "disk";

  private Reaper() {}

  /** For records on this machine's disk, or none that it can reach. */
  public static void main(String[] args) throws IOException, InterruptedException {
    reap(note -> DiskStore.checkedByClient(Paths.get(note.text(DISK))));
  }

  /** Does the work for a main class that knows how to reach the records, and ends the JVM. */
  public static void reap(Records records) throws IOException, InterruptedException {
    Threads.spawn("lifetime", Reaper::haltLater);
    Fields note = Fields.parse(Base64.getDecoder().decode(LocalFiles.drain(System.in)));
    ProcessTree tree = new ProcessTree(note);
    if (tree.stop(Duration.ZERO)) {
      Retry.call(Ticker.SYSTEM, again -> mark(records, note), (error, first) -> true);
      // Where there is no NodeManager, nobody else will.
      LocalFiles.deleteTree(tree.folder);
    }
    Runtime.getRuntime().halt(0);
  }

  private static boolean mark(Records records, Fields note) throws IOException {
    try {
      AttemptFiles.markStopped(records.open(note), note.text("run"), note.integer("attempt"));
      return true;
    } catch (FileNotFoundException | NoSuchFileException | RuntimeException hopeless) {
      return false;
    }
  }

  private static void haltLater() {
    try {
      Thread.sleep(LIFETIME_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(0);
  }

  static Fields note(RunRecord run, ProcessTree tree, Setup setup) throws IOException {
    return tree.toFields()
        .putAll(setup.note.get())
        .put("run", run.id())
        .put("attempt", run.claims().size());
  }

  /** Opens the records by what the host has put in the note. */
  @FunctionalInterface
  public interface Records {
    Store open(Fields note) throws IOException;
  }

  /** Gives the host's part of the note, as it is now. */
  @FunctionalInterface
  public interface Note {
    Fields get() throws IOException;
  }

  /** How a host's reaper is started. Nothing that it names may go with the supervisor's folder. */
  public static final class Setup {
    final List<String> classPath;
    private final Class<?> main;
    private final Note note;

    public Setup(Class<?> main, List<String> classPath, Note note) {
      this.main = main;
      this.classPath = classPath;
      this.note = note;
    }

    /**
     * Returns the setup for a supervisor whose records are in this folder of a {@link DiskStore}.
     */
    public static Setup forDisk(Path records) {
      return ofThisJvm(() -> new Fields().put(DISK, records.toAbsolutePath()));
    }

    static Setup ofThisJvm(Note note) {
      List<String> classPath = new ArrayList<>();
      try {
        classPath.add(ProgramClass.holder(Reaper.class).toString());
        classPath.add(ProgramClass.holder(AppSpec.class).toString());
      } catch (IOException | Refusal nested) {
        Log.recovered("Only the program's process group will die with this JVM", nested);
      }
      return new Setup(Reaper.class, classPath, note);
    }

    List<String> command() {
      List<String> command = new ArrayList<>();
      command.add(Jvms.OWN_LAUNCHER);
      Collections.addAll(
          command,
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:TieredStopAtLevel=1",
          Jvms.SMALL_COLLECTOR,
          "-XX:-UsePerfData",
          "-Xmx64m");
      command.addAll(CommandLines.kerberosOptions());
      command.add(main.getName());
      return command;
    }
  }
}
