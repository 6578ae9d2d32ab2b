package io.yarnapp.core.cleaning;

import io.yarnapp.Cleanup;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.KeyReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One pass that removes what is old and that no live run needs: its limits, and what it has found
 * so far.
 */
public final class Cleaner implements Cleanup {
  /** An unfinished file or record may be a launch in progress for this long. */
  private static final long UNFINISHED_MILLIS = 3_600_000;

  final Store store;
  final long cutoff;
  final long unfinishedCutoff;

  final boolean dryRun;
  final FilesInUse inUse = new FilesInUse();
  final Set<String> problems = new LinkedHashSet<>();
  int runs;
  int keys;
  int files;
  private final Stager stager;
  private final Dispatcher dispatcher;
  private final Set<String> withRecord = new HashSet<>();
  private final Ticker ticker;
  private final long launchCutoff;

  public Cleaner(
      Store store,
      Stager stager,
      Dispatcher dispatcher,
      Ticker ticker,
      Duration olderThan,
      boolean dryRun) {
    this.store = store;
    this.stager = stager;
    this.dispatcher = dispatcher;
    this.ticker = ticker;
    this.cutoff = ticker.now() - olderThan.toMillis();
    this.launchCutoff = ticker.now() - UNFINISHED_MILLIS;
    this.unfinishedCutoff = Math.min(cutoff, launchCutoff);
    this.dryRun = dryRun;
  }

  public Cleanup clean() throws IOException {
    cleanRecords();
    cleanFiles();
    return this;
  }

  void cleanRecords() throws IOException {
    new RecordCleaner(this).run();
  }

  void cleanFiles() throws IOException {
    new FileCleaner(this, stager, dispatcher).run();
  }

  /** Returns whether any staging is left. */
  boolean cleanStaging() throws IOException {
    return new FileCleaner(this, stager, dispatcher).cleanStaging();
  }

  /**
   * Ends a run if it is an orphan, and returns it if it has ended. What a live one needs is noted,
   * and so is an unreadable one.
   */
  Optional<RunRecord> readEndingOrphan(String id) throws IOException {
    try {
      Optional<Journal> journal =
          JournalReader.loadBrief(store, id).map(found -> new Journal(store, found, ticker));
      journal.ifPresent(found -> withRecord.add(id));
      if (journal.isPresent() && !dryRun && isOrphan(journal.get())) {
        journal.get().update(JournalRules::keyless);
      }
      Optional<RunRecord> run = journal.map(Journal::known);
      run.filter(found -> !found.finished()).ifPresent(inUse::add);
      return run.filter(RunRecord::finished);
    } catch (UnreadableRecord e) {
      problems.add(Texts.cause(e));
      inUse.add(e);
      return Optional.empty();
    }
  }

  /** Nobody will come for a run by a key that it never took, so it would stay pending for ever. */
  private boolean isOrphan(Journal journal) throws IOException {
    RunRecord run = journal.known();
    return !run.finished()
        && run.launchedAt() < launchCutoff
        && new KeyReader(store).isMissedBy(run)
        && journal.ageMillis() > UNFINISHED_MILLIS;
  }

  /** Returns whether a launch died before it had written its record. */
  boolean isAbandoned(String id) throws IOException {
    if (withRecord.contains(id)
        || id.compareTo(RunIds.prefixAt(unfinishedCutoff)) >= 0
        || !store.list(RunIds.folder(id)).stream().allMatch(Store.Item::isDraft)) {
      return false;
    }
    // The id has the time of the launcher's clock, which may be far behind.
    Optional<Store.Item> entered = store.stat(Folders.LIVE + "/" + id);
    return !entered.isPresent()
        || store.now(Folders.LIVE) - entered.get().modified > UNFINISHED_MILLIS;
  }

  boolean remove(String path) throws IOException {
    return dryRun || store.delete(path);
  }

  @Override
  public int runs() {
    return runs;
  }

  @Override
  public int keys() {
    return keys;
  }

  @Override
  public int files() {
    return files;
  }

  @Override
  public List<String> problems() {
    return Collections.unmodifiableList(new ArrayList<>(problems));
  }
}
