package io.yarnapp.core.client;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.UserPlace;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The engines of the users for whom a launcher acts. One is dropped when its user has been idle.
 * Its clients are closed only once no handle or stream of an ended run needs them.
 */
final class UserEngines {
  private final Dispatcher dispatcher;
  private final Function<UserPlace, Engine> factory;
  private final LauncherThreads threads;
  private final long idleMillis;
  private final Map<String, Slot> slots = new HashMap<>();
  private final ReferenceQueue<Store> unreachable = new ReferenceQueue<>();
  private final Map<Reference<? extends Store>, Runnable> releases = new HashMap<>();
  private final Executor releasing;
  private boolean sweepPlanned;

  UserEngines(
      Dispatcher dispatcher,
      Function<UserPlace, Engine> factory,
      LauncherThreads threads,
      Duration idle) {
    this.dispatcher = dispatcher;
    this.factory = factory;
    this.threads = threads;
    idleMillis = Math.max(1, idle.toMillis());
    releasing = threads.cleaners.open();
  }

  /** Makes a call on a user's engine, which stays meanwhile. */
  <T> T use(String user, Function<Engine, T> call) {
    Slot slot = enter(user);
    try {
      return call.apply(slot.open());
    } finally {
      leave(slot);
    }
  }

  private synchronized Slot enter(String user) {
    threads.checkOpen();
    Slot slot = slots.computeIfAbsent(user, Slot::new);
    slot.calls++;
    planSweep();
    return slot;
  }

  private synchronized void leave(Slot slot) {
    slot.calls--;
    slot.busyAt = Ticker.SYSTEM.elapsed();
  }

  private synchronized void releaseLater(UserPlace place) {
    releases.put(new PhantomReference<>(place.store, unreachable), place.release);
  }

  private void planSweep() {
    if (!sweepPlanned) {
      sweepPlanned = true;
      threads.later(this::sweep, idleMillis / 4 + 1);
    }
  }

  private synchronized void sweep() {
    long now = Ticker.SYSTEM.elapsed();
    for (Slot slot : slots.values()) {
      Engine engine = slot.engine;
      if (slot.calls > 0 || (engine != null && !engine.isIdle())) {
        slot.busyAt = now;
      }
    }
    slots.values().removeIf(slot -> now - slot.busyAt >= idleMillis);
    for (Reference<? extends Store> gone; (gone = unreachable.poll()) != null; ) {
      Optional.ofNullable(releases.remove(gone)).ifPresent(releasing::execute);
    }
    sweepPlanned = false;
    if (!slots.isEmpty() || !releases.isEmpty()) {
      planSweep();
    }
  }

  /** Call it once the threads are closed. */
  synchronized void close() {
    slots.values().forEach(slot -> Optional.ofNullable(slot.engine).ifPresent(Engine::abandonRuns));
    slots.clear();
    // Closing a client waits for a server that hangs.
    List<Runnable> all = new ArrayList<>(releases.values());
    releases.clear();
    if (!all.isEmpty()) {
      Threads.execute(() -> all.forEach(Runnable::run));
    }
  }

  private final class Slot {
    final String user;
    volatile @Nullable Engine engine;
    int calls;
    long busyAt;

    Slot(String user) {
      this.user = user;
    }

    /** Under a lock of its own, so that a slow opening holds up no other user. */
    synchronized Engine open() {
      Engine opened = engine;
      if (opened == null) {
        try {
          UserPlace place = dispatcher.as(user);
          releaseLater(place);
          opened = factory.apply(place);
        } catch (IOException | Refusal e) {
          throw new YarnAppException("Cannot act as " + user + ": " + Texts.cause(e), e);
        }
        engine = opened;
      }
      return opened;
    }
  }
}
