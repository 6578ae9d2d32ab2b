package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.UploadListener;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.NotSubmitted;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.files.CacheContent;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A platform at its worst: it loses submissions, forgets them, starts extra supervisors, says that
 * containers have exited whose programs live on, and needs a second file system that can be down.
 */
class SimulatedCluster implements Dispatcher, Stager {
  private static final DispatchReport LIVE = new DispatchReport(DispatchReport.Phase.LIVE, "");
  private static final DispatchReport UNKNOWN =
      new DispatchReport(DispatchReport.Phase.UNKNOWN, "");

  interface Container {
    void run(String run, String application) throws Exception;
  }

  private final Scheduler scheduler;
  private final Random random;
  private final Container container;
  private final Map<String, DispatchReport> reports = new HashMap<>();
  private final Map<String, Integer> containers = new HashMap<>();
  private final Store store;
  private int ids;
  private long outageFrom;
  private long outageUntil;

  /** How many applications of each run have ended, as opposed to never having been sent. */
  final Map<String, Integer> ended = new HashMap<>();

  SimulatedCluster(Scheduler scheduler, Random random, Store store, Container container) {
    this.store = store;
    this.scheduler = scheduler;
    this.random = random;
    this.container = container;
  }

  LauncherParts parts(Store records, Map<String, String> settings, Ticker ticker) {
    return new LauncherParts(records, this, this, settings, ticker);
  }

  void planOutage(long delay, long length) {
    outageFrom = scheduler.now() + delay;
    outageUntil = outageFrom + length;
  }

  @Override
  public void check(AppSpec spec) {}

  @Override
  public List<ShippedFile> stage(AppSpec spec, UploadListener listener) throws IOException {
    return List.of(
        new ShippedFile(
            ShippedFile.Kind.JAR,
            "",
            new FileCache(store).put(CacheContent.of(new byte[1], ".jar"))));
  }

  @Override
  public Submission prepare(RunRecord run) {
    return new Submission("app-" + ++ids, "simulated", List.of());
  }

  @Override
  public void submit(Journal journal, AppSpec given) throws IOException {
    RunRecord run = journal.known();
    new FileCache(store).protect();
    if (store.stat(run.shippedFiles().get(0).location).isEmpty()) {
      throw new FileNotFoundException("the jar");
    }
    scheduler.pause();
    if (scheduler.now() >= outageFrom && scheduler.now() < outageUntil) {
      throw new NotSubmitted("the second file system is down", null);
    }
    int luck = random.nextInt(10);
    if (luck > 0) {
      reports.put(run.submission().application, LIVE);
      for (int copies = luck < 4 ? 2 : 1; copies > 0; copies--) {
        start(run.id(), run.submission().application);
      }
    }
    if (luck < 2) {
      throw new IOException("no answer");
    }
  }

  private void start(String run, String application) {
    containers.merge(application, 1, Integer::sum);
    scheduler.spawn(
        random.nextInt(3000),
        () -> {
          try {
            container.run(run, application);
          } catch (Scheduler.Crash crash) {
            if (random.nextBoolean()) {
              start(run, application);
            }
          } finally {
            if (containers.merge(application, -1, Integer::sum) == 0) {
              reports.replace(
                  application, LIVE, new DispatchReport(DispatchReport.Phase.ENDED, "killed"));
              ended.merge(run, 1, Integer::sum);
            }
          }
        });
  }

  @Override
  public Map<String, DispatchReport> live() {
    return Map.of();
  }

  @Override
  public DispatchReport report(String application) {
    if (random.nextInt(40) == 0) {
      reports.remove(application); // Its containers go on.
    }
    return reports.getOrDefault(application, UNKNOWN);
  }

  @Override
  public void kill(String application) {
    reports.replace(application, new DispatchReport(DispatchReport.Phase.KILLED, ""));
  }

  @Override
  public void close() {}
}
