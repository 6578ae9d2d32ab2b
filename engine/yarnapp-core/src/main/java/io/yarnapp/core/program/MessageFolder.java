package io.yarnapp.core.program;

import io.yarnapp.core.Fields;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * A private folder through which a supervisor and its program talk. It leaves the program's streams
 * alone and carries any text, whatever the locale.
 */
public final class MessageFolder {
  static final String START = "launch";
  private static final String SETTINGS = "settings";
  private static final String SETTINGS_WANTED = "settings-wanted";
  private static final String REPORT = "report";
  private static final String CHECKPOINT = "checkpoint";
  private static final String RECEIPT = "receipt";

  private final Path folder;

  public MessageFolder(Path folder) {
    this.folder = folder;
  }

  public Path folder() {
    return folder;
  }

  public void sendStart(RunRecord run, Claim claim, String application) throws IOException {
    send(START, StartMessage.toFields(run, claim, application));
  }

  StartMessage start() throws IOException {
    return new StartMessage(read(START));
  }

  void sendReport(Fields report) throws IOException {
    send(REPORT, report);
  }

  /** Returns the program's latest report, unless it has sent none or the node has removed it. */
  public Optional<ProgramReport> report() throws IOException {
    return has(REPORT)
        ? Optional.of(new ProgramReport(readPresent(REPORT)))
        : Optional.<ProgramReport>empty();
  }

  /**
   * Asks for the host's settings, which are many and which few programs read, and waits for them.
   * An interrupt is kept for later.
   */
  Map<String, String> requestSettings() throws IOException {
    folder.resolve(SETTINGS_WANTED).toFile().createNewFile();
    boolean interrupted = false;
    try {
      while (!has(SETTINGS)) {
        if (!has(START)) {
          throw new IOException("the attempt has ended");
        }
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(1_000_000);
      }
      interrupted |= Thread.interrupted();
      Fields answer = read(SETTINGS);
      if (answer.optional("problem").isPresent()) {
        throw new IOException(answer.text("problem"));
      }
      return answer.map("setting");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns whether the program is waiting for the host's settings. */
  public boolean areSettingsAwaited() {
    return has(SETTINGS_WANTED) && !has(SETTINGS);
  }

  public void sendSettings(Map<String, String> settings) throws IOException {
    send(SETTINGS, new Fields().putMap("setting", settings));
  }

  public void refuseSettings(String reason) throws IOException {
    send(SETTINGS, new Fields().put("problem", reason));
  }

  /**
   * Has the supervisor save a value, and returns whether that counts. Each call takes a higher
   * number.
   */
  boolean saveCheckpoint(int number, String value) throws IOException, InterruptedException {
    send(CHECKPOINT, new Fields().put("number", number).put("value", value));
    while (true) {
      Fields receipt = read(RECEIPT);
      if (receipt.optional("number").isPresent() && receipt.integer("number") == number) {
        return receipt.flag("saved");
      }
      Thread.sleep(5);
    }
  }

  /**
   * Saves the program's latest checkpoint unless it has the number given, and returns its number.
   */
  public int answerCheckpoint(int answered, CheckpointSaver saver) throws IOException {
    Fields request = read(CHECKPOINT);
    if (!request.optional("number").isPresent() || request.integer("number") == answered) {
      return answered;
    }
    boolean counts = saver.save(request.text("value"));
    send(RECEIPT, new Fields().put("number", request.integer("number")).put("saved", counts));
    return request.integer("number");
  }

  /** Tells any thread of the program that is left that no request will be answered. */
  public void hangUp() {
    folder.resolve(START).toFile().delete();
  }

  private Fields read(String message) throws IOException {
    return has(message) ? readPresent(message) : new Fields();
  }

  private Fields readPresent(String message) throws IOException {
    try (InputStream in = new FileInputStream(folder.resolve(message).toFile())) {
      return Fields.read(in, Collections.<String>emptySet());
    }
  }

  private void send(String message, Fields fields) throws IOException {
    // A message has one writer, and its reader sees the old version or the new.
    Path draft = folder.resolve("." + message);
    try (OutputStream out = new FileOutputStream(draft.toFile())) {
      fields.writeTo(out);
    }
    Files.move(draft, folder.resolve(message), StandardCopyOption.ATOMIC_MOVE);
  }

  private boolean has(String message) {
    return folder.resolve(message).toFile().exists();
  }

  /** Stores a checkpoint, and returns false if the attempt has been superseded. */
  @FunctionalInterface
  public interface CheckpointSaver {
    boolean save(String value) throws IOException;
  }
}
