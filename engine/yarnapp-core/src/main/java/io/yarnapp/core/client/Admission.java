package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.UploadListener;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.record.Submission;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One launch, from the spec to a submitted record. The record is written before the key is taken
 * and the key before anything is sent, so a crash at any point leaves no second start.
 */
final class Admission {
  private static final int MAX_STAGINGS = 3;

  private final Store store;
  private final Platform platform;
  private final Timings timings;
  private final Ticker ticker;
  private final Keys keys;
  private final AppSpec spec;
  private final UploadListener listener;
  private final long launchedAt;

  /** This launch's own record, from the moment that another client could act on it. */
  private @Nullable Journal own;

  private boolean accepted;
  private boolean keyUnread;

  Admission(
      Store store,
      Platform platform,
      Timings timings,
      Ticker ticker,
      AppSpec spec,
      UploadListener listener) {
    this.store = store;
    this.platform = platform;
    this.timings = timings;
    this.ticker = ticker;
    this.keys = new Keys(store);
    this.spec = spec;
    this.listener = listener;
    this.launchedAt = ticker.now();
  }

  /** Returns the journal of the new run, or of the run that has the key. */
  Journal launch() {
    try {
      String key = spec.key().orElse(null);
      return key == null ? submit(record()) : launchOrAttach(key);
    } catch (IOException | YarnAppException e) {
      if (e.getClass() == InterruptedIOException.class) {
        // Hadoop's streams clear the flag.
        Thread.currentThread().interrupt();
      }
      throw failure(Texts.cause(e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("the launch was interrupted", e);
    }
  }

  /** Returns whether this launch made the run. */
  boolean made(Journal journal) {
    return journal == own;
  }

  /** Returns false if the platform has not confirmed this launch's submission. */
  boolean accepted() {
    return accepted;
  }

  LaunchException failure(String reason, @Nullable Throwable cause) {
    String id = own == null ? null : own.known().id;
    String effect =
        id != null
            ? "The run " + id + " may have started"
            : keyUnread ? "Its key may have a run that is going" : "Nothing started";
    return new LaunchException(
        "Cannot launch \"" + spec.name() + "\": " + reason.replaceFirst("\\.$", "") + ". " + effect,
        id != null || keyUnread,
        id,
        cause);
  }

  private Journal launchOrAttach(String key) throws IOException, InterruptedException {
    while (true) {
      Journal last = holderOf(key);
      if (own != null && last != null && last.known().id.equals(own.known().id)) {
        return submit(own);
      }
      // Of racing callers one starts a run and all share it, however soon it ends.
      boolean raced = own != null && last != null && !last.known().refused();
      if (last != null && (raced || !Rules.startsNext(last.known(), spec.rerun()))) {
        withdraw("Another launch took the key first");
        checkSameProgram(last.known());
        return last;
      }
      Journal mine = own != null ? own : record();
      try {
        if (keys.take(key, last == null ? null : last.known().id, mine.known().id)) {
          return submit(mine);
        }
      } catch (IOException e) {
        if (!keys.isHeldBy(key, mine.known().id)) {
          throw e;
        }
      }
    }
  }

  private @Nullable Journal holderOf(String key) throws IOException {
    try {
      return keys.latest(key, ticker).orElse(null);
    } catch (IOException | UnreadableRecord e) {
      // A user who may not even read the folder has no run in it.
      keyUnread = !Store.isDenial(e);
      throw e;
    }
  }

  private void checkSameProgram(RunRecord run) {
    String difference = null;
    if (!run.spec.program().equals(spec.program())) {
      difference = "a different program: " + run.spec.program() + ", not " + spec.program();
    } else if (!run.spec.args().equals(spec.args())) {
      difference = "different arguments: " + shown(run.spec.args()) + ", not " + shown(spec.args());
    }
    if (difference != null) {
      throw new Refusal("its key belongs to the run " + run.id + ", which has " + difference);
    }
  }

  private static String shown(List<String> args) {
    return Texts.start(args.toString(), 300).replaceAll("\\R", " ");
  }

  private Journal record() throws IOException, InterruptedException {
    patiently(
        () -> {
          platform.check(spec);
          return true;
        });
    List<Shipment> shipments = platform.stage(spec, listener);
    Submission submission = patiently(() -> platform.prepare(null));
    Fields first = Rules.launch(spec, shipments, submission, timings.silence);
    String id = RunIds.create(launchedAt);
    try {
      own = Journal.create(store, id, first, launchedAt, ticker);
    } catch (IOException e) {
      // The entry may be there all the same, for some client to find and submit.
      store.delete(RunIds.folder(id));
      throw e;
    }
    return own;
  }

  private <T> T patiently(Call<T> call) throws IOException, InterruptedException {
    long limit =
        Math.min(
            timings.patience.toMillis(), spec.startTimeout().orElse(timings.patience).toMillis());
    long deadline = ticker.elapsed() + limit;
    for (int failures = 1; ; failures++) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      try {
        return call.get();
      } catch (IOException e) {
        if (ticker.elapsed() >= deadline) {
          throw e;
        }
        ticker.backOff(failures);
      }
    }
  }

  private Journal submit(Journal journal) throws IOException, InterruptedException {
    try {
      for (int stagings = 1; !trySubmit(journal, stagings == MAX_STAGINGS); stagings++) {
        // A cleaner that had not seen the record yet took a cached file.
        platform.stage(spec, listener);
        platform.prepare(null);
      }
    } catch (Refusal refusal) {
      platform.release(journal.known().submission().application);
      withdraw("Refused: " + refusal.getMessage());
      throw refusal;
    }
    return journal;
  }

  private boolean trySubmit(Journal journal, boolean last) throws InterruptedException {
    try {
      platform.submit(journal, spec);
      accepted = true;
    } catch (FileNotFoundException e) {
      if (last) {
        throw new Refusal(Texts.cause(e), e);
      }
      return false;
    } catch (IOException e) {
      // The platform may have it. The watcher finds out, and submits another if not.
      Log.recovered("No answer to the submission", e);
    }
    return true;
  }

  /** Ends this launch's record, unless another client has started the program meanwhile. */
  private void withdraw(String reason) throws IOException {
    Journal journal = own;
    if (journal == null) {
      return;
    }
    RunRecord run = journal.update(now -> Rules.refuse(now, reason));
    if (run.claims().isEmpty()) {
      own = null;
      // Clients that came by the key must be able to read why the run ended.
      String key = spec.key().orElse(null);
      if (key == null || !keys.isHeldBy(key, run.id)) {
        store.delete(RunIds.folder(run.id));
      }
    }
  }

  @FunctionalInterface
  private interface Call<T> {
    T get() throws IOException;
  }
}
