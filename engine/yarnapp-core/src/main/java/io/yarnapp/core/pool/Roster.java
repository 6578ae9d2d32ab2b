package io.yarnapp.core.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one listing says of a pool's workers: who is up, and who has which offer. */
final class Roster {
  /** Where each worker that is up takes hints, by its container. */
  final Map<String, String> hints = new TreeMap<>();

  /** The oldest offer of each container that has any. */
  final Map<String, String> assignments = new TreeMap<>();

  /**
   * What workers say of themselves: for a group an address, and otherwise the backend's name for
   * their task.
   */
  final Map<String, String> labels = new TreeMap<>();

  private final List<String> offers = new ArrayList<>();

  Roster(List<Store.Item> listing) throws IOException {
    for (Store.Item item : listing) {
      String[] parts = item.name.split("[@=~]", 2);
      if (item.name.contains("@")) {
        hints.put(parts[0], parts[1]);
      } else if (item.name.contains("~")) {
        labels.put(parts[0], URLDecoder.decode(parts[1], UTF_8.name()));
      } else if (parts.length == 2) {
        assignments.putIfAbsent(parts[0], parts[1]);
        offers.add(parts[1]);
      }
    }
  }

  List<String> offers() {
    return offers;
  }

  static String ofWorker(String container, String hint) {
    return container + "@" + hint;
  }

  static String ofAssignment(String container, String offer) {
    return container + "=" + offer;
  }

  /**
   * It sorts after the worker's assignment, so a listing that is not atomic shows no old label for
   * an idle worker.
   */
  static String ofLabel(String container, String label) throws IOException {
    return container + "~" + URLEncoder.encode(label, UTF_8.name());
  }
}
