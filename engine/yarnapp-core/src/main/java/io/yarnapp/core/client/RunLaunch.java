package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.UploadListener;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Texts;
import io.yarnapp.core.dispatch.NotSubmitted;
import io.yarnapp.core.entry.Inheritance;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.ApplicationIndex;
import io.yarnapp.core.record.Heirs;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunRecord;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One launch, from the spec to a submitted record. The record is written before the key is taken
 * and the key before anything is sent, so a crash at any point leaves no second start.
 */
final class RunLaunch {
  private static final int MAX_STAGINGS = 3;

  private final LaunchRecord own;
  private final LauncherParts parts;
  private final Keys keys;
  private final AppSpec spec;
  private final Set<String> credentials;
  private final UploadListener listener;

  /** The run that this one repeats, with its files as they were staged. */
  private final @Nullable RunRecord earlier;

  private final long launchedAt;
  private final long began;

  /** Whether an earlier launch's run may be going, for all that this one knows. */
  private volatile boolean keyMayBeBusy;

  private volatile boolean accepted;

  private boolean sent;

  /** Takes the spec with the launcher's settings. */
  RunLaunch(
      LauncherParts parts, AppSpec spec, UploadListener listener, @Nullable RunRecord earlier) {
    this.earlier = earlier;
    this.parts = parts;
    this.own = new LaunchRecord(parts.store, parts.ticker, spec);
    this.keys = new Keys(parts.store);
    this.spec = spec;
    this.credentials = parts.settings.credentialsIn(spec);
    this.listener = listener;
    this.launchedAt = parts.ticker.now();
    this.began = parts.ticker.elapsed();
    this.keyMayBeBusy = spec.key().isPresent();
  }

  /** Returns the journal of the new run, or of the run that has the key. */
  Journal launch() {
    try {
      String key = spec.key().orElse(null);
      return key == null ? submit(record(inheritanceFrom(null))) : launchOrAttach(key);
    } catch (IOException | YarnAppException e) {
      throw giveUp(Texts.cause(e), e);
    } catch (InterruptedException e) {
      throw giveUp("the launch was interrupted", e);
    }
  }

  /** Returns whether this launch made the run. */
  boolean made(Journal journal) {
    return journal == own.journal();
  }

  /** Returns false if the platform has not confirmed this launch's submission. */
  boolean accepted() {
    return accepted;
  }

  /** From another thread: returns a failure that stays true, whatever the launch goes on to do. */
  LaunchException abandon(String reason) {
    own.forbid();
    return failure(reason, null);
  }

  /** Leaves no record behind that waits for a launch which has failed, if the store allows. */
  private LaunchException giveUp(String reason, Exception cause) {
    // An interrupt would fail the writing.
    Thread.interrupted();
    try {
      if (!sent) {
        own.refuse("Refused: " + reason);
      }
    } catch (IOException | YarnAppException e) {
      cause.addSuppressed(e);
    }
    return failure(reason, cause);
  }

  LaunchException failure(String reason, @Nullable Throwable cause) {
    String id = own.exposedId();
    String effect =
        id != null
            ? "The run " + id + " may have started"
            : keyMayBeBusy ? "Its key may have a run that is going" : "Nothing started";
    return new LaunchException(
        "Cannot launch \""
            + Texts.oneLine(spec.name())
            + "\": "
            + reason.replaceFirst("\\.$", "")
            + ". "
            + effect,
        id != null || keyMayBeBusy,
        id,
        cause);
  }

  private Journal launchOrAttach(String key) throws IOException, InterruptedException {
    while (true) {
      Journal last = holderOf(key);
      Journal written = own.journal();
      if (written != null && last != null && last.known().id().equals(written.known().id())) {
        return submit(written);
      }
      // Of racing callers one starts a run and all share it, however soon it ends.
      boolean raced = written != null && last != null && !last.known().refused();
      if (last != null && (raced || !JournalRules.asksForNext(last.known(), spec.rerun()))) {
        own.withdraw("Another launch took the key first");
        if (earlier != null && !raced) {
          throw new Refusal("its key has a later run that is still going: " + last.known().id());
        }
        checkSameProgram(last.known());
        return last;
      }
      if (last != null) {
        checkStopped(last, key);
      }
      Inheritance inheritance = inheritanceFrom(last == null ? null : last.known());
      if (written != null && !written.known().inheritance().runs().equals(inheritance.runs())) {
        own.withdraw("The key has changed hands");
        written = null;
      }
      Journal mine = written != null ? written : record(inheritance);
      if (take(key, last, mine)) {
        return submit(mine);
      }
    }
  }

  /** Takes the key's last run, and returns the instances that the new one need not repeat. */
  private Inheritance inheritanceFrom(@Nullable RunRecord last) {
    if (last != null && !(last.refused() && last.legacy().runs().isEmpty())) {
      checkSameInstances(last);
    }
    if (earlier != null
        && earlier.isArray()
        && earlier.state() != RunState.SUCCEEDED
        && last != null
        && !last.refused()
        && !last.id().equals(earlier.id())) {
      throw new Refusal(
          "its key has a later run, "
              + last.id()
              + ", in which more of its instances may have succeeded; rerun that one");
    }
    RunRecord source = earlier != null ? earlier : spec.rerun() == Rerun.FINISHED ? null : last;
    if (source == null
        || source.state() == RunState.SUCCEEDED
        || source.legacy().runs().isEmpty()) {
      return Inheritance.NONE;
    }
    // Its outcome would otherwise vouch for work that was done with other arguments.
    checkSameProgram(source);
    return source.legacy();
  }

  private boolean take(String key, @Nullable Journal last, Journal mine) throws IOException {
    try {
      return keys.take(key, last == null ? null : last.known().id(), mine.known().id());
    } catch (IOException e) {
      if (!keys.isHeldBy(key, mine.known().id())) {
        throw e;
      }
      return true;
    }
  }

  private @Nullable Journal holderOf(String key) throws IOException {
    try {
      Journal holder =
          keys.latest(key).map(run -> new Journal(parts.store, run, parts.ticker)).orElse(null);
      keyMayBeBusy = false;
      return holder;
    } catch (IOException | UnreadableRecord e) {
      // A user who may not even read the folder has no run in it.
      keyMayBeBusy = !parts.store.isDenial(e);
      throw e;
    } catch (Refusal foreign) {
      keyMayBeBusy = false;
      throw foreign;
    }
  }

  private void checkStopped(Journal last, String key) throws IOException {
    RunRecord run = last.known();
    keyMayBeBusy = run.lastAttemptMayBeAlive();
    Optional<String> host = keyMayBeBusy ? last.instances().hostOfStray() : Optional.empty();
    if (host.isPresent()) {
      throw new Refusal(
          String.format(
              "the last attempt of the run %s is not known to have stopped, and a new run could overlap it; when you have made sure on %s, free the key \"%s\" with release() or \"yarnapp release\"",
              run.id(), host.get(), Texts.start(key, 300)));
    }
    keyMayBeBusy = false;
  }

  private void checkSameInstances(RunRecord run) {
    if (!instancesOf(run.spec()).equals(instancesOf(spec))) {
      throw new Refusal(
          String.format(
              "its key belongs to the run %s, which has %s, not %s; use another key, or free this one with release() or \"yarnapp release\"",
              run.id(), instancesOf(run.spec()), instancesOf(spec)));
    }
  }

  private static String instancesOf(AppSpec spec) {
    return !spec.hasInstances()
        ? "one plain program"
        : spec.instances()
            + (spec.instances() == 1 ? " instance" : " instances")
            + (spec.together() ? " together" : "");
  }

  private void checkSameProgram(RunRecord run) {
    checkSameInstances(run);
    String difference = null;
    if (!run.spec().program().equals(spec.program())) {
      difference = "a different program: " + run.spec().program() + ", not " + spec.program();
    } else if (!run.spec().args().equals(spec.args())) {
      difference =
          "different arguments: " + shown(run.spec().args()) + ", not " + shown(spec.args());
    }
    if (difference != null) {
      throw new Refusal(
          "its key belongs to the run "
              + run.id()
              + ", which has "
              + difference
              + (run.isArray()
                  ? "; to start all instances anew, use Rerun.FINISHED or --rerun finished"
                  : ""));
    }
  }

  private static String shown(List<String> args) {
    return Texts.oneLine(Texts.start(args.toString(), 300));
  }

  private Journal record(Inheritance inheritance) throws IOException, InterruptedException {
    patiently(() -> {
      parts.router.check(spec, earlier);
      return true;
    });
    List<ShippedFile> shippedFiles = stage();
    Submission submission = patiently(this::prepare);
    LaunchEntry first =
        LaunchEntry.of(spec, credentials, shippedFiles, submission, parts.timings.silence);
    Journal written =
        own.write(
            first
                .inheriting(inheritance)
                .shippingOnlyExecutables(earlier != null && earlier.shipsOnlyExecutables()),
            launchedAt);
    Heirs.register(parts.store, written.known());
    return written;
  }

  private List<ShippedFile> stage() throws IOException {
    if (earlier == null) {
      return parts.stager.stage(spec, listener);
    }
    for (ShippedFile file : earlier.shippedFiles()) {
      if (!parts.stager.has(file)) {
        throw new Refusal(
            "the file \""
                + file.shownName()
                + "\" of the run "
                + earlier.id()
                + " has been cleaned or removed"
                + (file.kind == ShippedFile.Kind.INPUT ? " (local keeps no copy of a pipe)" : "")
                + "; launch it anew: "
                + file.location);
      }
    }
    return earlier.shippedFiles();
  }

  private Submission prepare() throws IOException, InterruptedException {
    return parts.router.prepare(spec, earlier);
  }

  private <T> T patiently(Call<T> call) throws IOException, InterruptedException {
    long deadline = deadline();
    return Retry.call(
        parts.ticker,
        again -> {
          if (Thread.interrupted()) {
            throw new InterruptedException();
          }
          return call.get();
        },
        (error, first) -> parts.ticker.elapsed() < deadline);
  }

  /** Returns until when, by the ticker's elapsed time, to wait for a server that is down now. */
  long deadline() {
    long patient = parts.ticker.elapsed() + parts.timings.patience.toMillis();
    return spec.startTimeout()
        .map(limit -> Math.min(patient, began + limit.toMillis()))
        .orElse(patient);
  }

  private Journal submit(Journal journal) throws IOException, InterruptedException {
    ApplicationIndex.add(parts.store, journal.known());
    try {
      for (int stagings = 1; !trySubmit(journal, stagings == MAX_STAGINGS); stagings++) {
        // A cleaner that had not seen the record yet took a cached file.
        stage();
        prepare();
      }
    } catch (Refusal | NotSubmitted no) {
      try {
        parts.stager.release(journal.known().submission().application);
        own.withdraw("Refused: " + Texts.cause(no));
      } catch (IOException e) {
        no.addSuppressed(e);
      }
      throw no;
    }
    return journal;
  }

  private boolean trySubmit(Journal journal, boolean last)
      throws NotSubmitted, InterruptedException {
    try {
      sent = true;
      accepted = parts.router.submit(journal, spec);
    } catch (NotSubmitted outage) {
      // The caller is there to try again, or to mend an address that is wrong.
      sent = false;
      throw outage;
    } catch (FileNotFoundException e) {
      sent = false;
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

  @FunctionalInterface
  private interface Call<T> {
    T get() throws IOException, InterruptedException;
  }
}
