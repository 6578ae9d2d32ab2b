package io.yarnapp.core.program;

import io.yarnapp.core.Fields;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.concurrent.locks.LockSupport;

/**
 * A private folder through which a supervisor and its program talk. It leaves the program's streams
 * alone and carries any text, whatever the locale.
 */
public final class Exchange {
  /**
   * From the supervisor: the class, arguments, ids, the spec's settings and the last checkpoint.
   */
  public static final String LAUNCH = "launch";

  /**
   * From the supervisor, on request: the host's settings, which are many and which few programs
   * read.
   */
  public static final String SETTINGS = "settings";

  /** From the program: progress, status line, results and exception. */
  public static final String REPORT = "report";

  /** From the program: a numbered value to save. */
  public static final String CHECKPOINT = "checkpoint";

  /** From the supervisor: that number, and whether the value counts. */
  public static final String RECEIPT = "receipt";

  private static final String WANTED = "-wanted";

  private final Path folder;

  public Exchange(Path folder) {
    this.folder = folder;
  }

  public Path folder() {
    return folder;
  }

  /** Returns a message's latest version, which has no fields before the first is sent. */
  public Fields read(String message) throws IOException {
    if (!has(message)) {
      return new Fields();
    }
    try (InputStream in = new FileInputStream(folder.resolve(message).toFile())) {
      return Fields.read(in, Collections.<String>emptySet());
    }
  }

  public void send(String message, Fields fields) throws IOException {
    // A message has one writer, and its reader sees the old version or the new.
    Path draft = folder.resolve("." + message);
    try (OutputStream out = new FileOutputStream(draft.toFile())) {
      fields.writeTo(out);
    }
    Files.move(draft, folder.resolve(message), StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Asks for a message that is not sent by itself, and waits for it. An interrupt is kept for
   * later.
   */
  Fields request(String message) throws IOException {
    folder.resolve(message + WANTED).toFile().createNewFile();
    boolean interrupted = false;
    try {
      while (!has(message)) {
        if (!has(LAUNCH)) {
          throw new IOException("the attempt has ended");
        }
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(1_000_000);
      }
      interrupted |= Thread.interrupted();
      return read(message);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  public boolean isRequested(String message) {
    return has(message + WANTED);
  }

  /** Tells any thread of the program that is left that no request will be answered. */
  public void hangUp() {
    folder.resolve(LAUNCH).toFile().delete();
  }

  private boolean has(String message) {
    return folder.resolve(message).toFile().exists();
  }
}
