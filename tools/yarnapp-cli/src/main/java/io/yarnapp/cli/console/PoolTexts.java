package io.yarnapp.cli.console;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.PoolStatus;
import io.yarnapp.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

  private static String stateOf(PoolStatus pool) {
    return pool.stopping() ? "STOPPING" : pool.workers() == 0 ? "STARTING" : "RUNNING";
  }
}
