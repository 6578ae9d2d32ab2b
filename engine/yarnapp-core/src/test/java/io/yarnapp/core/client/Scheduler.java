package io.yarnapp.core.client;

import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Runs actors one step at a time, in an order that depends on the seed alone, on simulated time.
 */
final class Scheduler implements Ticker {
  /** Ends an actor as a killed process ends: no handler of its own sees it. */
  static final class Crash extends Error {
    private static final long serialVersionUID = 1L;

    Crash() {
      super("crash", null, false, false);
    }
  }

  interface Actor {
    void act() throws Exception;
  }

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Threads.named("actor"));

  private final Random random;
  private final List<Turn> waiting = new ArrayList<>();
  private final CompletableFuture<Void> over = new CompletableFuture<>();
  private long now = 1_800_000_000_000L;
  private int steps;

  private record Turn(long due, Semaphore go) {}

  Scheduler(Random random) {
    this.random = random;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void spawn(long delay, Actor actor) {
    Turn first = enqueue(delay);
    THREADS.submit(() -> {
      first.go.acquireUninterruptibly();
      try {
        if (!over.isDone()) {
          actor.act();
        }
      } catch (Crash expected) {
        // The others carry on.
      } catch (Throwable e) {
        over.completeExceptionally(e);
      }
      next();
    });
  }

  /** Returns when every actor has ended; throws what any of them threw. */
  void run() {
    next();
    over.join();
  }

  @Override
  public void sleep(long millis) {
    Turn turn = enqueue(millis);
    next();
    turn.go.acquireUninterruptibly();
    if (over.isDone()) {
      throw new Crash();
    }
  }

  /** Lets others act, now and then for as long as a stalled process would. */
  void pause() {
    sleep(random.nextInt(60) == 0 ? random.nextInt(30_000) : random.nextInt(20));
  }

  /** No hint ever comes, and polls are far apart, so that an idle pool takes few steps. */
  @Override
  public boolean await(Semaphore permits, long millis) {
    sleep(5 * millis);
    return permits.tryAcquire();
  }

  @Override
  public void backOff(int failures) {
    sleep(100);
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public long elapsed() {
    return now;
  }

  private Turn enqueue(long delay) {
    Turn turn = new Turn(now + delay, new Semaphore(0));
    waiting.add(turn);
    return turn;
  }

  private void next() {
    if (++steps > 50_000) {
      over.completeExceptionally(new AssertionError("A run never ends"));
    }
    if (waiting.isEmpty()) {
      over.complete(null);
      return;
    }
    Turn turn = Collections.min(waiting, Comparator.comparingLong(Turn::due));
    waiting.remove(turn);
    now = Math.max(now + 1, turn.due);
    turn.go.release();
  }
}
