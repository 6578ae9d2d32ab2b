package io.yarnapp.web;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.yarnapp.PoolStatus;
import io.yarnapp.Run;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.Onlooker;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.web.json.PoolJson;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What the page can ask and do. Only a cancellation and a rerun attach to a run. */
final class Api {
  private final Engine launcher;
  private final Onlooker onlooker;
  private final RunTable table;
  private final SharedAnswers shared = new SharedAnswers(Ticker.SYSTEM);

  Api(Engine launcher) {
    this.launcher = launcher;
    onlooker = launcher.onlooker();
    table = new RunTable(onlooker);
  }

  void answer(Request request) throws IOException {
    String name = request.path().substring("/api/".length());
    boolean changes = name.equals("cancel") || name.equals("rerun");
    request.expect(changes ? "POST" : "GET");
    if (changes) {
      request.sendJson(change(name, request).toString());
    } else if (name.equals("output-file")) {
      onlooker.read(() -> new OutputView(program(request), request)).download();
    } else if (name.equals("file")) {
      new CollectedView(onlooker.read(() -> program(request))).download(request);
    } else {
      request.sendJson(shared.get(request.key(), () -> onlooker.read(() -> look(name, request))));
    }
  }

  private JsonElement look(String name, Request request) throws IOException {
    switch (name) {
      case "runs":
        return table.page(new Search(request), cursor(request));
      case "day":
        return table.day(new Search(request));
      case "run":
        return RunView.of(onlooker, run(request), request.integer("instance"));
      case "output":
        return new OutputView(program(request), request).part();
      case "search":
        return new OutputView(program(request), request).search();
      case "files":
        return new CollectedView(program(request)).list();
      case "pools":
        return pools();
      default:
        throw new HttpError(404, "There is no such question");
    }
  }

  private static Optional<String> cursor(Request request) {
    return request.optional("cursor").map(Api::checkedId);
  }

  private static String checkedId(String text) {
    if (!RunIds.isId(text)) {
      throw new HttpError(400, "This is not the id of a run: " + text);
    }
    return text;
  }

  private JsonArray pools() throws IOException {
    List<PoolStatus> pools = launcher.pools();
    JsonArray json = PoolJson.of(pools);
    for (int i = 0; i < pools.size(); i++) {
      json.get(i).getAsJsonObject().add("runs", table.rowsOf(pools.get(i).running()));
    }
    return json;
  }

  private JsonObject change(String name, Request request) throws IOException {
    // By its id, so that a key that has moved on meanwhile cannot lead to another run.
    String id = checkedId(request.text("run"));
    JsonObject json = new JsonObject();
    try {
      Run run = name.equals("rerun") ? launcher.rerun(id) : launcher.attach(id);
      if (name.equals("cancel")) {
        run.cancel();
      }
      json.addProperty("id", run.id());
      return json;
    } finally {
      shared.forget();
    }
  }

  private JournalReader run(Request request) throws IOException {
    String wanted = request.text("run");
    return new RunReader(onlooker.records())
        .find(wanted)
        .orElseThrow(() ->
            new HttpError(
                404, "No run has the id or key \"" + wanted + "\"; it may have been cleaned"));
  }

  /** Returns the record of one program: a plain run's, or an instance's. */
  private JournalReader program(Request request) throws IOException {
    return run(request).instances().open(request.integer("instance").orElse(0));
  }
}
