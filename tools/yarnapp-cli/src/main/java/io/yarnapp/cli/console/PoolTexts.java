package io.yarnapp.cli.console;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.yarnapp.PoolStatus;
import io.yarnapp.Size;
import io.yarnapp.core.Durations;
import io.yarnapp.web.json.PoolJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Pools as people read them. */
public final class PoolTexts {
  private PoolTexts() {}

  public static String list(List<PoolStatus> pools) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Arrays.asList(
            "POOL",
            "STATE",
            "WORKERS",
            "BUSY",
            "BACKLOG",
            "MEMORY HELD",
            "PER RUN",
            "QUEUE",
            "APPLICATION",
            "WAITING"));
    for (PoolStatus pool : pools) {
      rows.add(
          Arrays.asList(
              pool.name(),
              PoolJson.stateOf(pool),
              pool.workers() + "/" + pool.maxWorkers(),
              "" + pool.running().size(),
              "" + pool.backlog(),
              pool.memoryHeld().map(Size::toString).orElse("-"),
              pool.runMemory().toString(),
              pool.queue().orElse("-"),
              pool.applicationId(),
              pool.waitingFor().orElse("")));
    }
    return TextLayout.table(rows);
  }

  /**
   * Takes the applications that took runs under a name before it was started, and the pools that do
   * now.
   */
  public static String started(String name, Set<String> before, List<PoolStatus> after) {
    List<PoolStatus> fresh =
        after.stream().filter(pool -> !before.contains(pool.applicationId())).collect(toList());
    String action =
        fresh.isEmpty()
            ? "Kept"
            : after.size() - fresh.size() < before.size() ? "Replaced" : "Started";
    return action
        + " the pool \""
        + name
        + "\": "
        + (fresh.isEmpty() ? after : fresh)
            .stream()
                .map(pool ->
                    TextLayout.count(pool.maxWorkers(), "worker")
                        + " for runs of up to "
                        + pool.runMemory()
                        + " in the queue "
                        + pool.queue().orElse("of the site")
                        + ", until it has been idle for "
                        + Durations.format(pool.idleTimeout()))
                .collect(joining("; "));
  }
}
