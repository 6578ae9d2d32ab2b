package io.yarnapp.core.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Texts;
import io.yarnapp.core.reader.CollectedReader;
import io.yarnapp.core.reader.OutputChoice;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Reads the output and the files of a run that a launcher follows, or of one of its instances. */
class RecordView {
  static final long STORE_MILLIS = 30_000;

  final WatchedRun run;
  final Journal journal;
  final RunWatcher watcher;
  final StoreCalls calls;

  /** Null for the whole run. */
  private final @Nullable Integer instance;

  RecordView(WatchedRun run, @Nullable Integer instance, RunWatcher watcher, StoreCalls calls) {
    this.run = run;
    this.journal = run.journal;
    this.instance = instance;
    this.watcher = watcher;
    this.calls = calls;
  }

  public InputStream output(Channel channel, long offset) {
    return open(new OutputChoice(channel, offset, null, null), null);
  }

  public InputStream follow(Channel channel, long offset) {
    return open(new OutputChoice(channel, offset, null, null), run.outcome);
  }

  public InputStream outputOfAttempt(Channel channel, int attempt) {
    return onRecord(
        "read",
        STORE_MILLIS,
        () -> new OutputChoice(channel, 0, attempt, null).open(journal, instance, null));
  }

  public InputStream tail(Channel channel, int lines) {
    return open(new OutputChoice(channel, 0, null, lines), null);
  }

  private InputStream open(OutputChoice choice, @Nullable Future<?> outcome) {
    return onRecord("read", StoreCalls.UNLIMITED, () -> choice.open(journal, instance, outcome));
  }

  public List<Path> fetch(Path folder) {
    return onRecord(
        "fetch the files of", StoreCalls.UNLIMITED, () -> CollectedReader.fetch(reader(), folder));
  }

  public String stdout() {
    return text(Channel.STDOUT);
  }

  public String stderr() {
    return text(Channel.STDERR);
  }

  private String text(Channel channel) {
    try {
      return new String(LocalFiles.drain(output(channel, 0)), UTF_8);
    } catch (IOException e) {
      throw failure("read the output of", e);
    }
  }

  final JournalReader reader() throws IOException {
    if (instance == null) {
      return journal;
    }
    journal.read();
    return journal.instances().open(instance);
  }

  final <T> T onRecord(String action, long millis, Callable<T> call) {
    watcher.checkOpen();
    try {
      return calls.within(millis, call);
    } catch (IOException e) {
      throw failure(action, e);
    }
  }

  private YarnAppException failure(String action, IOException error) {
    return new YarnAppException(
        "Cannot " + action + " the run " + journal.known().id() + ": " + Texts.cause(error), error);
  }
}
