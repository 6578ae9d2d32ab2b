package io.yarnapp.core.pool;

import io.yarnapp.core.store.Store;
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

  private final List<String> offers = new ArrayList<>();

  Roster(List<Store.Item> listing) {
    for (Store.Item item : listing) {
      String[] parts = item.name.split("[@=]", 2);
      if (item.name.contains("@")) {
        hints.put(parts[0], parts[1]);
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
}
