package io.yarnapp.core.record;

import io.yarnapp.core.Log;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Leads from an application's id to its run, also after YARN has forgotten it. Each entry is an
 * empty folder.
 */
public final class ApplicationIndex {
  private static final Pattern INDEXED = Pattern.compile("[\\w-]{2,200}");

  private ApplicationIndex() {}

  /** Notes the run's latest application, unless that is a pool. The run does not depend on that. */
  public static void add(Store store, RunRecord run) {
    String application = run.submission().application;
    try {
      if (!run.submission().pooled && INDEXED.matcher(application).matches()) {
        store.makeFolder(folderOf(application) + "/" + application + "." + run.id());
      }
    } catch (IOException e) {
      Log.recovered("The run " + run.id() + " will not be found by its application", e);
    }
  }

  /** Returns the id of the run. It takes a MapReduce job's id too. */
  public static Optional<String> find(ReadableStore store, String applicationOrJob)
      throws IOException {
    String application = applicationOrJob.replaceFirst("^job_", "application_");
    if (!INDEXED.matcher(application).matches()) {
      return Optional.empty();
    }
    return store.list(folderOf(application)).stream()
        .map(item -> item.name)
        .filter(name -> name.startsWith(application + "."))
        .map(ApplicationIndex::runOf)
        .filter(RunIds::isId)
        .findFirst();
  }

  /** Removes the entries of runs that are gone, of those whose ids sort before a text. */
  public static void sweep(Store store, String newest) throws IOException {
    for (Store.Item group : store.list(Folders.APPLICATIONS)) {
      String folder = Folders.APPLICATIONS + "/" + group.name;
      for (Store.Item entry : store.list(folder)) {
        String id = runOf(entry.name);
        if (RunIds.isId(id)
            && id.compareTo(newest) < 0
            && !store.stat(RunIds.folder(id)).isPresent()) {
          store.deleteIfEmpty(folder + "/" + entry.name);
        }
      }
      store.deleteIfEmpty(folder);
    }
  }

  private static String folderOf(String application) {
    return Folders.APPLICATIONS + "/" + application.substring(application.length() - 2);
  }

  private static String runOf(String entry) {
    return entry.substring(entry.indexOf('.') + 1);
  }
}
