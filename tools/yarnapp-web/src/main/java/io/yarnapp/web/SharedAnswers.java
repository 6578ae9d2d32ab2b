package io.yarnapp.web;

import com.google.gson.JsonElement;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/**
 * Works each answer out once in a period, however many pages ask, so that the NameNode's load does
 * not grow with them.
 */
final class SharedAnswers {
  /** Marks an answer that asking again carries further. */
  static final String PARTIAL = "partial";

  private static final long PERIOD_MILLIS = 2000;

  private final Ticker ticker;
  private final Map<String, FutureTask<JsonElement>> answers = new HashMap<>();
  private long period;

  SharedAnswers(Ticker ticker) {
    this.ticker = ticker;
  }

  String get(String key, Callable<JsonElement> work) throws IOException {
    FutureTask<JsonElement> answer = find(key, work);
    // Only the first caller runs it.
    answer.run();
    try {
      JsonElement json = Threads.join(answer);
      if (json.isJsonObject() && json.getAsJsonObject().has(PARTIAL)) {
        drop(key, answer);
      }
      return json.toString();
    } catch (InterruptedException e) {
      throw Threads.interrupted("The server is stopping");
    }
  }

  private synchronized FutureTask<JsonElement> find(String key, Callable<JsonElement> work) {
    long now = ticker.elapsed() / PERIOD_MILLIS;
    if (now != period) {
      period = now;
      answers.values().removeIf(FutureTask::isDone);
    }
    return answers.computeIfAbsent(key, first -> new FutureTask<>(work));
  }

  private synchronized void drop(String key, FutureTask<JsonElement> answer) {
    answers.remove(key, answer);
  }

  synchronized void forget() {
    answers.clear();
  }
}
