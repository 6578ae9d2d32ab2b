package io.yarnapp.cli.console;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.PoolStatus;
import io.yarnapp.Size;
import io.yarnapp.core.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Pools as people and scripts read them. */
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
              stateOf(pool),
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

  public static String json(List<PoolStatus> pools) {
    JsonArray all = new JsonArray();
    for (PoolStatus pool : pools) {
      JsonObject json = new JsonObject();
      json.addProperty("name", pool.name());
      json.addProperty("state", stateOf(pool));
      json.addProperty("applicationId", pool.applicationId());
      json.addProperty("workers", pool.workers());
      json.addProperty("maxWorkers", pool.maxWorkers());
      json.add("running", SpecJson.array(pool.running()));
      json.addProperty("backlog", pool.backlog());
      json.addProperty("memoryHeldBytes", pool.memoryHeld().map(Size::bytes).orElse(null));
      json.addProperty("runMemoryBytes", pool.runMemory().bytes());
      json.addProperty("queue", pool.queue().orElse(null));
      json.addProperty("idleTimeoutMillis", pool.idleTimeout().toMillis());
      json.addProperty("waitingFor", pool.waitingFor().orElse(null));
      all.add(json);
    }
    return all.toString();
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

  private static String stateOf(PoolStatus pool) {
    return pool.stopping() ? "STOPPING" : pool.workers() == 0 ? "STARTING" : "RUNNING";
  }
}
