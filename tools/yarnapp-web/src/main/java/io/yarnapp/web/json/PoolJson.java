package io.yarnapp.web.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.PoolStatus;
import io.yarnapp.Size;
import java.util.List;

/** Pools as scripts read them. */
public final class PoolJson {
  private PoolJson() {}

  public static JsonArray of(List<PoolStatus> pools) {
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
    return all;
  }

  public static String stateOf(PoolStatus pool) {
    return pool.stopping() ? "STOPPING" : pool.workers() == 0 ? "STARTING" : "RUNNING";
  }
}
