package io.yarnapp.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * A scheduler's process. It takes orders from standard input until that closes, and notes each
 * answer in the order's trace.
 */
final class ClientMain {
  private ClientMain() {}

  /**
   * Takes a backend's name, "pool", "instances" or "plain-job", then launcher settings as names and
   * values.
   */
  public static void main(String[] args) throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (int i = 1; i < args.length; i += 2) {
      settings.put(args[i], args[i + 1]);
    }
    Scheduler scheduler = open(args[0], settings);
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = orders.readLine(); line != null; line = orders.readLine()) {
      String[] order = line.split(" ", 3);
      Trace trace = new Trace(Paths.get(order[2]));
      new Thread(
              () ->
                  carryOut(
                      scheduler, trace, Integer.parseInt(order[0]), Placement.valueOf(order[1])),
              trace.key())
          .start();
    }
    System.exit(0);
  }

  private static Scheduler open(String way, Map<String, String> settings) throws IOException {
    if (way.equals(Client.PLAIN_JOB)) {
      return new PlainJob(
          Paths.get(requireNonNull(settings.get("yarnapp.conf.dir"))),
          Paths.get("").toAbsolutePath());
    }
    Map<String, Launcher> launchers = new ConcurrentHashMap<>();
    return (trace, restarts, placement) -> {
      Optional<Shape> shape = trace.lines("shape").stream().map(Shape::valueOf).findAny();
      Launcher launcher =
          launchers.computeIfAbsent(
              shape.map(Shape::backend).orElse(way.equals(Client.POOL) ? "native-am" : way),
              backend -> Launcher.open(backend, settings));
      // Ten thousand JVMs would take most of the soak's time.
      boolean script = way.equals(Client.POOL) && !trace.key().endsWith("0");
      AppSpec.Builder spec =
          (script ? trace.specOfScript() : trace.spec()).restarts(restarts).placement(placement);
      shape.ifPresent(present -> present.applyTo(spec));
      if (way.equals(Client.POOL)) {
        spec.pool(Client.POOL);
        // A pool has no placements, so these runs differ in another way.
        if (placement == Placement.SEPARATE) {
          spec.secret("password", trace.key());
        }
      }
      Run run = launcher.launch(spec.build());
      trace.append("launched", run.id());
      Outcome outcome = run.await();
      trace.append("messages", outcome.message());
      return outcome.state();
    };
  }

  /** Tries again after an error, as a scheduler does. */
  private static void carryOut(
      Scheduler scheduler, Trace trace, int restarts, Placement placement) {
    while (true) {
      try {
        trace.append("launching", "now");
        trace.append("answers", scheduler.run(trace, restarts, placement).name());
        return;
      } catch (Exception e) {
        trace.append("errors", e.toString().replace('\n', ' '));
        LockSupport.parkNanos(SECONDS.toNanos(1));
      }
    }
  }
}
