package io.yarnapp.core.pool;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Size;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What a pool takes from the run that starts it, and which other runs it can then have. */
final class PoolFit {
  /** YARN tries this many more masters, as far as the site allows. */
  private static final int MASTER_RESTARTS = 8;

  private PoolFit() {}

  /** Returns the spec of the smallest pool that a run fits. */
  static AppSpec shapeOf(String name, AppSpec run, Set<String> fileSystems, Set<String> tokens) {
    AppSpec.Builder pool =
        AppSpec.command("pool")
            .pool(name)
            .name("pool " + name)
            .placement(Placement.SEPARATE)
            .restarts(MASTER_RESTARTS)
            .memory(run.memory())
            .vcores(run.vcores());
    run.resources().forEach(pool::resource);
    run.queue().ifPresent(pool::queue);
    run.nodeLabel().ifPresent(pool::nodeLabel);
    run.dockerImage().ifPresent(pool::dockerImage);
    run.priority().ifPresent(pool::priority);
    run.viewAcl().ifPresent(pool::viewAcl);
    run.modifyAcl().ifPresent(pool::modifyAcl);
    fileSystems.forEach(pool::fileSystem);
    tokens.forEach(pool::token);
    return pool.build();
  }

  /** A pool that a small run starts must not refuse those that leave their memory out. */
  static AppSpec withRoomForUsualRuns(AppSpec shape) {
    Size usual = AppSpec.command("true").build().memory();
    return shape.memory().bytes() < usual.bytes() ? shape.toBuilder().memory(usual).build() : shape;
  }

  static boolean areAlike(AppSpec pool, AppSpec other) {
    return misfits(pool, other).isEmpty() && misfits(other, pool).isEmpty();
  }

  /** Returns why a run cannot go to a pool, with the way out. */
  static Optional<String> obstacle(AppSpec run, AppSpec pool) {
    List<String> misfits = misfits(run, pool);
    return misfits.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.format(
                "it does not fit the pool \"%s\": %s; name another pool, or start this one anew with startPool() or \"yarnapp pool start\"",
                pool.pool().get(), String.join("; ", misfits)));
  }

  private static List<String> misfits(AppSpec run, AppSpec pool) {
    List<String> found = new ArrayList<>();
    if (run.memory().bytes() > pool.memory().bytes()) {
      found.add(above("memory", run.memory(), pool.memory()));
    }
    if (run.vcores() > pool.vcores()) {
      found.add(above("vcores", run.vcores(), pool.vcores()));
    }
    run.resources()
        .forEach((type, amount) -> {
          long held = pool.resources().getOrDefault(type, 0L);
          if (amount > held) {
            found.add(above(type, amount, held));
          }
        });
    // A run that leaves one of these out does not mind which it gets.
    Map<String, Function<AppSpec, Optional<?>>> choices = new LinkedHashMap<>();
    choices.put("queue", spec -> spec.queue().map(queue -> queue.replaceFirst("^root\\.", "")));
    choices.put("node label", AppSpec::nodeLabel);
    choices.put(
        "priority", spec -> Optional.of(spec.priority().orElse(0)).filter(level -> level > 0));
    choices.put("view ACL", AppSpec::viewAcl);
    choices.put("modify ACL", AppSpec::modifyAcl);
    choices.forEach((what, choice) -> {
      if (choice.apply(run).isPresent() && !choice.apply(run).equals(choice.apply(pool))) {
        found.add(other(what, choice.apply(run), choice.apply(pool)));
      }
    });
    if (!run.dockerImage().equals(pool.dockerImage())) {
      found.add(other("Docker image", run.dockerImage(), pool.dockerImage()));
    }
    run.fileSystems().stream()
        .filter(uri -> !pool.fileSystems().contains(uri))
        .forEach(uri -> found.add("the pool has no token for the file system " + uri));
    return found;
  }

  private static String above(String what, Object wanted, Object held) {
    return what + " " + wanted + " is above the workers' " + held;
  }

  private static String other(String what, Optional<?> wanted, Optional<?> held) {
    return "its " + what + " is " + shown(wanted) + " and the pool's is " + shown(held);
  }

  private static String shown(Optional<?> value) {
    return value.map(present -> "\"" + present + "\"").orElse("none");
  }
}
