package io.yarnapp.web;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.client.Onlooker;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Searches the history a little at a time. A run that has ended never changes, so its record is
 * read only once.
 */
final class RunTable {
  private static final int PAGE = 50;

  /** After this long a search answers with what it has. */
  private static final long TURN_MILLIS = 700;

  private static final int MAX_REMEMBERED = 200_000;
  private static final int HOURS = 25;
  private static final Gson GSON = new Gson();

  private final Onlooker onlooker;
  private final ReadableStore store;
  private final RunReader reader;
  private final Map<String, Row> ended = new ConcurrentHashMap<>();

  RunTable(Onlooker onlooker) {
    this.onlooker = onlooker;
    store = onlooker.records();
    reader = new RunReader(store);
  }

  JsonObject page(Search search, Optional<String> cursor) throws IOException {
    Scan scan = new Scan(search, PAGE, cursor);
    // One call to the ResourceManager says why any of them waits.
    Map<String, Row> observed = new HashMap<>();
    onlooker.withReports(scan.live).forEach(run -> observed.put(run.id(), new Row(run)));
    scan.found.replaceAll(row -> observed.getOrDefault(row.id, row));
    JsonObject json = scan.toJson();
    json.addProperty("records", store.locate(""));
    json.add("runs", GSON.toJsonTree(scan.found));
    json.addProperty("cursor", scan.found.size() == PAGE ? scan.cursor : null);
    return json;
  }

  /** Counts the runs of each hour by state. A day on which the clocks go back has 25. */
  JsonObject day(Search search) throws IOException {
    Scan scan = new Scan(search, Integer.MAX_VALUE, Optional.empty());
    Map<RunState, int[]> hours = new EnumMap<>(RunState.class);
    for (Row run : scan.found) {
      long hour = Duration.ofMillis(run.launchedAt - search.since).toHours();
      hours
          .computeIfAbsent(run.state, first -> new int[HOURS])[
          (int) Math.max(0, Math.min(HOURS - 1, hour))]++;
    }
    JsonObject json = scan.toJson();
    json.add("hours", GSON.toJsonTree(hours));

    return json;
  }

  JsonElement rowsOf(List<String> ids) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (String id : ids) {
      reader.brief(id).map(Row::new).ifPresent(rows::add);
    }
    return GSON.toJsonTree(rows);
  }

  /**
   * One turn of a search. Only the reading of records counts towards it, so the same search gets
   * further each time.
   */
  private final class Scan {
    final List<Row> found = new ArrayList<>();
    final List<StatusView> live = new ArrayList<>();

    /** Null if it has reached the oldest run. */
    @Nullable String cursor;

    private final Search search;
    private final int limit;
    private long readingMillis;

    Scan(Search search, int limit, Optional<String> from) throws IOException {
      this.search = search;
      this.limit = limit;
      String newest = from.orElse(search.until.map(RunIds::prefixAt).orElse(RunIds.AFTER_ALL));
      if (search.wantsOnlyLiveRuns()) {
        LiveRuns.visit(store, newest, RunIds.prefixAt(search.since), this::visit);
      } else {
        RunIds.visit(store, newest, RunIds.prefixAt(search.since), this::visit);
      }
    }

    JsonObject toJson() {
      JsonObject json = new JsonObject();
      if (cursor != null && found.size() < limit) {
        json.addProperty(SharedAnswers.PARTIAL, true);
      }
      return json;
    }

    private boolean visit(String id) throws IOException {
      Row row = ended.get(id);
      row = row != null ? row : read(id);
      if (row != null && search.keeps(row)) {
        found.add(row);
      }
      cursor = found.size() < limit && readingMillis < TURN_MILLIS ? null : id;
      return cursor == null;
    }

    private @Nullable Row read(String id) throws IOException {
      long began = Ticker.SYSTEM.elapsed();
      StatusView run = reader.brief(id).orElse(null);
      if (run == null) {
        readingMillis += Ticker.SYSTEM.elapsed() - began;
        return null;
      }
      Row row = new Row(run);
      if (run.state().isFinal()) {
        readingMillis += Ticker.SYSTEM.elapsed() - began;
        if (ended.size() >= MAX_REMEMBERED) {
          ended.clear();
        }
        ended.put(id, row);
      } else if (search.keeps(row)) {
        live.add(run);
      }
      return row;
    }
  }
}
