package io.yarnapp.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LanesTest {
  private final Lanes lanes = new Lanes(2, "test", Threads.timer(1, "test"));

  @AfterEach
  void close() {
    lanes.close(0);
  }

  @Test
  void manyLanesShareItsThreads() throws Exception {
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    CountDownLatch done = new CountDownLatch(200);
    for (int party = 0; party < 200; party++) {
      lanes
          .open()
          .execute(() -> {
            used.add(Thread.currentThread());
            done.countDown();
          });
    }
    done.await();

    assertThat(used).hasSize(2);
  }

  @Test
  void aLaneThatHangsTakesNoMoreThanItsWidthAndOthersGoOn() throws Exception {
    Semaphore started = new Semaphore(0);
    Semaphore mended = new Semaphore(0);
    Executor hanging = lanes.open();
    for (int task = 0; task < 50; task++) {
      hanging.execute(() -> {
        started.release();
        mended.acquireUninterruptibly();
      });
    }
    started.acquire(2);

    assertThat(CompletableFuture.supplyAsync(started::availablePermits, lanes.open()).get())
        .isZero();
    mended.release(50);
    started.acquire(48);
  }
}
