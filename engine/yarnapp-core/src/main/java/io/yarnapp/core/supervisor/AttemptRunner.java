package io.yarnapp.core.supervisor;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.ProgramFiles;
import io.yarnapp.core.process.AttemptFolder;
import io.yarnapp.core.process.HeldProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs a supervisor's attempts for real, one after another. */
final class AttemptRunner implements Supervisor.Runner {
  private final Journal journal;
  private final NodeSession session;
  private final ProgramHost host;
  private int prepared;
  private @Nullable Path folder;
  private @Nullable Attempt running;
  private @Nullable Future<HeldProgram> held;

  AttemptRunner(Journal journal, NodeSession session, ProgramHost host) {
    this.session = session;
    this.journal = journal;
    this.host = host;
  }

  @Override
  public void prepare(int attempt) throws IOException {
    if (attempt == prepared) {
      return;
    }
    discardHeld();
    List<ShippedFile> shippedFiles = journal.known().shippedFiles();
    List<Path> sources = new ArrayList<>();
    for (ShippedFile shipped : shippedFiles) {
      sources.add(host.shipped(shipped));
    }
    // A thousand retries must not leave a thousand copies.
    tidy(LocalFiles::deleteTree);
    try {
      folder = host.folder(attempt);
    } catch (IOException e) {
      throw new Refusal("cannot make its folder: " + Texts.cause(e), e);
    }
    new AttemptFolder(folder).fill(shippedFiles, sources);
    if (journal.known().shipsOnlyExecutables()) {
      tidy(filled -> ProgramFiles.makeExecutable(new AttemptFolder(filled).work()));
    }
    prepared = attempt;
  }

  @Override
  public void admit(RunRecord run) throws IOException {
    host.admit(run);
  }

  @Override
  public void anticipate(RunRecord claimed) {
    MessageFolder messages = new MessageFolder(requireNonNull(folder));
    if (held == null && host.canHold(claimed)) {
      held = Threads.submit(() -> host.hold(claimed, messages));
    }
  }

  @Override
  public Optional<Ending> run(Claim claim) throws InterruptedException {
    Future<HeldProgram> early = held;
    held = null;
    running = new Attempt(journal, claim, session, host, requireNonNull(folder));
    return running.run(early);
  }

  private void discardHeld() {
    Future<HeldProgram> unwanted = held;
    if (unwanted == null) {
      return;
    }
    held = null;
    // It has used the folder.
    prepared = 0;
    try {
      Threads.join(unwanted).discard();
    } catch (IOException | Refusal e) {
      Log.recovered("A JVM that is not needed has not started", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void forget() {
    discardHeld();
    if (running != null) {
      running.close();
      running = null;
      // A NodeManager cannot remove a folder that is read-only.
      tidy(LocalFiles::unlockFolders);
    }
  }

  private void tidy(Chore chore) {
    try {
      if (folder != null) {
        chore.in(folder);
      }
    } catch (IOException e) {
      Log.recovered("Cannot tidy " + folder, e);
    }
  }

  private interface Chore {
    void in(Path folder) throws IOException;
  }
}
