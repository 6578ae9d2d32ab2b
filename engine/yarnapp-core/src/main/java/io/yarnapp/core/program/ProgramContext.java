package io.yarnapp.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppContext;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Texts;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The context that a program sees, on every backend. */
public final class ProgramContext implements AppContext {
  static final int MAX_VALUE_BYTES = 64 << 10;
  private static final int MAX_LINE = 1000;

  private final MessageFolder messages;
  private final StartMessage start;
  private final Map<String, String> secrets;

  private final ReportSender reporter;
  private final Map<String, String> results = new HashMap<>();
  private final Object saving = new Object();
  private String className;
  private int resultBytes;
  private int saves;
  private volatile @Nullable String checkpoint;
  private volatile @Nullable Map<String, String> settings;

  /** Reads the supervisor's start message. */
  public ProgramContext(MessageFolder messages, Map<String, String> secrets) throws IOException {
    this.secrets = secrets;
    this.messages = messages;
    start = messages.start();
    reporter = new ReportSender(messages);
    className = start.className;
    checkpoint = start.checkpoint;
  }

  /** For an executable jar, whose class the record does not name. */
  void setMainClass(String name) {
    className = name;
  }

  /**
   * Runs the program on the calling thread. An exception goes to standard error and to the report.
   *
   * @return false if the program threw or could not be started
   */
  public boolean run(ClassLoader loader) {
    // Given up before reporting, which could otherwise fail on a full heap.
    byte[][] reserve = {new byte[1 << 20]};
    try {
      EntryPoint.of(className, loader).call(this, start.args.toArray(new String[0]));
      return true;
    } catch (Throwable thrown) {
      Arrays.fill(reserve, null);
      reporter.failure(thrown, className);
      return false;
    }
  }

  /** Sends any progress that has not been sent yet. */
  public void flush() {
    reporter.run();
  }

  @Override
  public String runId() {
    return start.run;
  }

  @Override
  public int attempt() {
    return start.attempt;
  }

  @Override
  public int instance() {
    return start.instance;
  }

  @Override
  public int instances() {
    return start.instances;
  }

  @Override
  public List<String> peers() {
    return start.peers;
  }

  @Override
  public String applicationId() {
    return start.application;
  }

  @Override
  public String containerId() {
    return start.container;
  }

  @Override
  public Map<String, String> settings() {
    Map<String, String> read = settings;
    if (read == null) {
      try {
        Map<String, String> all = new TreeMap<>(messages.requestSettings());
        all.putAll(start.settings);
        read = Collections.unmodifiableMap(all);
      } catch (IOException e) {
        throw new YarnAppException("Cannot read the settings: " + Texts.cause(e), e);
      }
      settings = read;
    }
    return read;
  }

  @Override
  public Optional<String> setting(String name) {
    return Optional.ofNullable(
        (start.settings.containsKey(name) ? start.settings : settings()).get(name));
  }

  @Override
  public Optional<String> secret(String name) {
    return Optional.ofNullable(secrets.get(name));
  }

  @Override
  public void progress(double fraction) {
    reporter.progress(Double.isNaN(fraction) ? 0 : Math.max(0, Math.min(1, fraction)));
  }

  @Override
  public void status(String line) {
    reporter.line(Texts.start(line, MAX_LINE));
  }

  @Override
  public synchronized void result(String name, String value) {
    String old = results.get(name);
    int total = resultBytes + bytes(value) + (old == null ? bytes(name) : -bytes(old));
    checkSize("Results", total);
    results.put(name, value);
    resultBytes = total;
    reporter.result(name, value);
  }

  @Override
  public Optional<String> checkpoint() {
    return Optional.ofNullable(checkpoint);
  }

  @Override
  public void saveCheckpoint(String value) throws InterruptedException {
    checkSize("A checkpoint", bytes(value));
    synchronized (saving) {
      try {
        if (!messages.saveCheckpoint(++saves, value)) {
          throw new YarnAppException(
              "Cannot save the checkpoint: attempt " + attempt() + " has been superseded");
        }
        checkpoint = value;
      } catch (IOException e) {
        throw new YarnAppException("Cannot save the checkpoint: " + Texts.cause(e), e);
      }
    }
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  private static void checkSize(String what, int bytes) {
    if (bytes > MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          what + " may take at most 64 KiB; keep large values in a file: " + bytes + " bytes");
    }
  }
}
