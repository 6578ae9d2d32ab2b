package io.yarnapp.core.client;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A store with HDFS's rules, in memory. Each operation passes a gate, which may fail it. */
final class MemoryStore extends Store {
  interface Operation<T> {
    T apply() throws IOException;
  }

  interface Gate {
    <T> T pass(Operation<T> operation) throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
  record Node(byte[] content, long modified) {}

  private final NavigableMap<String, Node> nodes;
  private final Ticker ticker;
  private final Gate gate;

  MemoryStore(NavigableMap<String, Node> nodes, Ticker ticker, Gate gate) {
    this.nodes = nodes;
    this.ticker = ticker;
    this.gate = gate;
  }

  /** Returns a view of the same files with no gate. */
  MemoryStore direct() {
    return new MemoryStore(nodes, ticker, Operation::apply);
  }

  @Override
  public String locate(String path) {
    return path;
  }

  @Override
  public Optional<Item> stat(String path) throws IOException {
    return gate.pass(() -> nodes.containsKey(path) ? Optional.of(item(path)) : Optional.empty());
  }

  @Override
  public List<Item> list(String folder) throws IOException {
    return gate.pass(
        () ->
            below(folder).keySet().stream()
                .filter(path -> parent(path).equals(folder))
                .map(this::item)
                .toList());
  }

  @Override
  public Optional<InputStream> open(String path, long offset) throws IOException {
    return gate.pass(
        () ->
            Optional.ofNullable(nodes.get(path))
                .map(node -> new ByteArrayInputStream(node.content)));
  }

  @Override
  public long length(String path) throws IOException {
    return stat(path).map(item -> item.size).orElse(0L);
  }

  @Override
  public OutputStream write(String path) {
    return new ByteArrayOutputStream() {
      @Override
      public void close() throws IOException {
        gate.pass(
            () -> {
              if (!nodes.containsKey(parent(path))) {
                throw new FileNotFoundException(path);
              }
              return nodes.put(path, new Node(toByteArray(), ticker.now()));
            });
      }
    };
  }

  @Override
  public OutputStream append(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void touch(String path, long time) throws IOException {
    gate.pass(() -> nodes.computeIfPresent(path, (name, node) -> new Node(node.content, time)));
  }

  @Override
  public void markUsed(String path, long time) {}

  @Override
  public void makeFolder(String folder) throws IOException {
    gate.pass(
        () -> {
          for (String path = folder; !path.isEmpty(); path = parent(path)) {
            nodes.putIfAbsent(path, new Node(new byte[0], ticker.now()));
          }
          return true;
        });
  }

  @Override
  public boolean rename(String from, String to) throws IOException {
    return gate.pass(() -> !nodes.containsKey(to) && relink(from, to));
  }

  @Override
  public boolean move(String from, String to) throws IOException {
    return gate.pass(() -> relink(from, to));
  }

  @Override
  public boolean delete(String path) throws IOException {
    return gate.pass(
        () -> {
          below(path).clear();
          return nodes.remove(path) != null;
        });
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    gate.pass(() -> below(folder).isEmpty() && nodes.remove(folder) != null);
  }

  private boolean relink(String from, String to) {
    if (!nodes.containsKey(from) || !nodes.containsKey(parent(to))) {
      return false;
    }
    new TreeMap<>(below(from))
        .forEach((path, node) -> nodes.put(to + path.substring(from.length()), node));
    below(from).clear();
    nodes.put(to, nodes.remove(from));
    return true;
  }

  private SortedMap<String, Node> below(String folder) {
    return nodes.subMap(folder + "/", folder + "0");
  }

  private Item item(String path) {
    Node node = nodes.get(path);
    return new Item(
        path.substring(path.lastIndexOf('/') + 1), node.content.length, node.modified, 0);
  }

  private static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
