package io.yarnapp.core.pool;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.PoolSpec;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.NotSubmitted;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.record.RunRecord;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pool that has a name, or starts one. The folder is written before the name is taken and
 * the name before anything is sent, so racing clients start one pool.
 */
final class PoolStarter {
  private static final int MAX_PREDECESSORS = 10;

  private final PoolParts parts;
  private final PoolNames names;

  PoolStarter(PoolParts parts) {
    this.parts = parts;
    this.names = new PoolNames(parts.store);
  }

  /**
   * Returns a pool that a run fits. It asks the platform only if it has a reason to doubt the
   * store.
   *
   * @param last the pool that this client has used last for the name
   */
  KnownPool join(
      AppSpec needs, String edition, @Nullable RunRecord resubmitted, @Nullable KnownPool last)
      throws IOException, InterruptedException {
    String name = needs.pool().get();
    while (true) {
      Optional<String> holder = names.holder(name, edition);
      KnownPool found = open(holder, last);
      Optional<String> obstacle =
          found == null ? Optional.empty() : PoolFit.obstacle(needs, found.definition.spec());
      if (found != null
          && !((obstacle.isPresent() || found.isDoubtfulFor(resubmitted)) && isDead(found))) {
        if (obstacle.isPresent()) {
          throw new Refusal(obstacle.get());
        }
        return found;
      }
      // A pool that has died comes back as it was.
      AppSpec model =
          found != null && !obstacle.isPresent()
              ? found.definition.spec()
              : PoolFit.withRoomForUsualRuns(needs);
      KnownPool started =
          start(
              inSomeQueue(model),
              found != null ? found.state.size : PoolSize.DEFAULT,
              edition,
              resubmitted,
              holder,
              found);
      if (started != null) {
        return started;
      }
    }
  }

  /** Returns a pool that is as the spec asks. */
  KnownPool ensure(PoolSpec spec) throws IOException, InterruptedException {

    AppSpec model = spec.model().orElse(AppSpec.command("true").build());
    parts.platform.check(model);
    AppSpec asked = inSomeQueue(parts.needsOf(spec.name(), model));
    String edition = parts.editionOf(asked, null);
    while (true) {
      Optional<String> holder = names.holder(spec.name(), edition);
      KnownPool found = open(holder, null);
      boolean dead = found != null && isDead(found);
      AppSpec shape = found != null && !spec.model().isPresent() ? found.definition.spec() : asked;
      PoolSize size = (found != null ? found.state.size : PoolSize.DEFAULT).changedBy(spec);
      if (found != null && !dead && PoolFit.areAlike(shape, found.definition.spec())) {
        found.folder.resize(found.state, size);
        if (found.refresh().open) {
          return found;
        }
      } else {
        KnownPool started = start(shape, size, edition, null, holder, dead ? found : null);
        if (started != null && found != null) {
          found.stop();
        }
        if (started != null) {
          return started;
        }
      }
    }
  }

  private AppSpec inSomeQueue(AppSpec shape) {
    return shape.queue().isPresent()
        ? shape
        : parts
            .dispatcher
            .defaultQueue()
            .map(queue -> shape.toBuilder().queue(queue).build())
            .orElse(shape);
  }

  /** Returns the holder of a name, if it takes runs as far as the store says. */
  private @Nullable KnownPool open(Optional<String> holder, @Nullable KnownPool last)
      throws IOException {
    KnownPool pool =
        !holder.isPresent()
            ? null
            : last != null && last.definition.id().equals(holder.get())
                ? last
                : KnownPool.read(parts, holder.get()).orElse(null);
    return pool != null && pool.refresh().open ? pool : null;
  }

  private boolean isDead(KnownPool pool) throws IOException {
    DispatchReport report = parts.dispatcher.report(pool.definition.id());
    if (report.alive()) {
      parts.sawAlive(pool.definition.id());
    }
    return parts.judge(pool.folder, pool.state, report).gone();
  }

  /** Returns nothing if another client was first. */
  private @Nullable KnownPool start(
      AppSpec shape,
      PoolSize size,
      String edition,
      @Nullable RunRecord resubmitted,
      Optional<String> holder,
      @Nullable KnownPool dead)
      throws IOException, InterruptedException {
    Submission submission = parts.platform.prepare(shape, resubmitted);
    KeyPair keys = SecretSeal.newKeys();
    AppSpec given =
        shape.toBuilder()
            .secret(SecretSeal.PRIVATE_KEY, SecretSeal.text(keys.getPrivate()))
            .build();
    PoolDefinition definition =
        new PoolDefinition(
            LaunchEntry.of(
                given, Collections.emptySet(), Collections.emptyList(), submission, Duration.ZERO),
            edition,
            SecretSeal.text(keys.getPublic()),
            predecessors(dead));
    KnownPool pool = new KnownPool(parts, definition);
    try {
      pool.folder.create(definition, size);
      if (!names.take(definition, holder)) {
        pool.folder.remove();
        return null;
      }
    } catch (IOException | Refusal e) {
      discard(pool, e);
      throw e;
    }
    send(pool, given);
    pool.refresh();
    return pool;
  }

  private void send(KnownPool pool, AppSpec given) throws IOException, InterruptedException {
    try {
      parts.platform.submit(pool.definition, given);
      parts.sawAlive(pool.definition.id());
    } catch (Refusal | NotSubmitted | FileNotFoundException e) {
      discard(pool, e);
      throw e;
    } catch (IOException e) {
      // The platform may have it. If not, the first client to find that out starts another.
      Log.recovered("No answer to the pool's submission", e);
    }
  }

  private static void discard(KnownPool pool, Exception cause) {
    try {
      pool.folder.close(pool.definition);
      pool.folder.remove();
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  /**
   * The runs of a pool that died before it had served them are still those of its own predecessors.
   */
  private static List<String> predecessors(@Nullable KnownPool dead) {
    return dead == null
        ? Collections.emptyList()
        : Stream.concat(Stream.of(dead.definition.id()), dead.definition.predecessors.stream())
            .limit(MAX_PREDECESSORS)
            .collect(toList());
  }
}
