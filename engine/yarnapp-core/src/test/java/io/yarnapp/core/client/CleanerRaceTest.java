package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.UploadListener;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A launch wants a cached file at the moment when cleaners have found it unused. */
class CleanerRaceTest {
  @Test
  void aFileStaysFromTheMomentThatItsRunIsSubmitted() {
    int reuploads = 0;
    for (long seed = 0; seed < 500; seed++) {
      reuploads += race(new Random(new SplittableRandom(seed).nextLong())) ? 1 : 0;
    }
    assertThat(reuploads).as("histories in which a cleaner came first").isBetween(10, 490);
  }

  /** Returns whether the file had to be uploaded again. */
  private static boolean race(Random random) {
    Scheduler scheduler = new Scheduler(random);
    MemoryStore store =
        new MemoryStore(
            new TreeMap<>(),
            scheduler,
            new MemoryStore.Gate() {
              @Override
              public <T> T pass(MemoryStore.Operation<T> operation) throws IOException {
                scheduler.pause();
                return operation.apply();
              }
            });
    SimulatedCluster platform =
        new SimulatedCluster(scheduler, random, store, (run, application) -> {});
    AppSpec spec = AppSpec.builder("Program").build();
    UploadListener deaf = (sent, total) -> {};
    AtomicBoolean reuploaded = new AtomicBoolean();
    scheduler.spawn(
        0,
        () -> {
          String jar = platform.stage(spec, deaf).get(0).location;
          long cached = store.direct().stat(jar).orElseThrow().modified;
          for (int i = 0; i < 2; i++) {
            scheduler.spawn(
                random.nextInt(100),
                () ->
                    platform
                        .parts(store, Map.of(), scheduler)
                        .cleaner(Duration.ZERO, false)
                        .clean());
          }
          scheduler.sleep(random.nextInt(200));
          new RunLaunch(platform.parts(store, Map.of(), scheduler), spec, deaf, null).launch();
          for (long pause = 1; pause < 100_000; pause += 1 + pause / 8) {
            assertThat(store.direct().stat(jar)).as("a live run's jar").isPresent();
            scheduler.sleep(pause);
          }
          reuploaded.set(store.direct().stat(jar).orElseThrow().modified != cached);
        });
    scheduler.run();
    return reuploaded.get();
  }
}
