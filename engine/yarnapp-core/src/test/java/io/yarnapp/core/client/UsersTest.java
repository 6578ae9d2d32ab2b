package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** One launcher for several users, whose stores can hang. */
@Execution(ExecutionMode.CONCURRENT)
class UsersTest {
  private final Map<String, MemoryStore> stores = new ConcurrentHashMap<>();
  private final List<String> opened = new CopyOnWriteArrayList<>();
  private final List<String> released = new CopyOnWriteArrayList<>();
  private final Set<String> hanging = ConcurrentHashMap.newKeySet();
  private final Semaphore hung = new Semaphore(0);
  private final CountDownLatch mended = new CountDownLatch(1);
  private final MemoryStore own = new MemoryStore(Ticker.SYSTEM);
  private final Engine launcher =
      new Engine(
          own,
          (spec, listener) -> List.of(),
          new Platform(own),
          Map.of("yarnapp.user.idle", "100ms"));

  @AfterEach
  void close() {
    mended.countDown();
    launcher.close();
  }

  private Run waitingRunOf(String user) throws IOException {
    return launcher
        .as(user)
        .attach(Records.launch(storeOf(user), AppSpec.command("true"), Ticker.SYSTEM).known().id());
  }

  private MemoryStore storeOf(String user) {
    return stores.computeIfAbsent(user, first -> new MemoryStore(Ticker.SYSTEM));
  }

  private void end(String user, Run run) throws Exception {
    Journal.open(storeOf(user), run.id(), Ticker.SYSTEM).orElseThrow().update(JournalRules::cancel);
    assertThat(run.await(Duration.ofMinutes(1)).state()).isEqualTo(RunState.CANCELLED);
  }

  private void awaitRelease(String user) {
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(300))
        .until(() -> {
          System.gc();
          return released.contains(user);
        });
  }

  @Test
  void usersWhoseCallsHangHoldUpNoOther() throws Exception {
    List<String> unlucky = List.of("ann", "bob", "cy");
    for (String user : unlucky) {
      for (int run = 0; run < 6; run++) {
        waitingRunOf(user);
      }
    }
    Run other = waitingRunOf("di");
    hanging.addAll(unlucky);
    hung.acquire(unlucky.size());

    end("di", other);
  }

  @Test
  void aUserIsFreedOnlyWhenNoRunIsLiveAndNoHandleIsKept() throws Exception {
    Launcher keptButIdle = launcher.as("idle");
    keptButIdle.list(RunFilter.newest(1));
    waitingRunOf("busy");
    Run ended = waitingRunOf("reader");
    end("reader", ended);

    awaitRelease("idle");

    assertThat(released).containsExactly("idle");
    assertThat(ended.stdout()).isEmpty();
    assertThat(keptButIdle.list(RunFilter.newest(1))).isEmpty();
    assertThat(launcher.as("busy").list(RunFilter.newest(9))).hasSize(1);
    assertThat(opened).containsExactly("idle", "busy", "reader", "idle");
  }

  @Test
  void closingTheFirstLauncherEndsAllAndClosingAnotherOnlyItself() throws Exception {
    Run run = waitingRunOf("ann");
    Launcher closed = launcher.as("ann");
    closed.close();

    assertThatThrownBy(() -> closed.find(run.id())).hasMessageContaining("closed");
    assertThat(launcher.as("bob").as("ann").attach(run.id()).status().state())
        .isEqualTo(RunState.PENDING);

    launcher.close();

    assertThatThrownBy(run::await).hasMessageContaining("closed");
    Awaitility.await().until(() -> released.contains("ann"));
  }

  private final class Platform extends SimulatedCluster {
    Platform(Store store) {
      super(null, null, store, null);
    }

    @Override
    public DispatchReport report(String application) {
      return new DispatchReport(DispatchReport.Phase.LIVE, "");
    }

    @Override
    public UserPlace as(String user) {
      opened.add(user);
      MemoryStore store = storeOf(user).guardedBy(() -> hangIfDue(user));
      Platform theirs = new Platform(store);
      return new UserPlace(store, theirs, theirs, releaseOf(released, user));
    }

    private static Runnable releaseOf(List<String> released, String user) {
      return () -> released.add(user);
    }

    private void hangIfDue(String user) {
      try {
        if (hanging.contains(user)) {
          hung.release();
          mended.await();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
