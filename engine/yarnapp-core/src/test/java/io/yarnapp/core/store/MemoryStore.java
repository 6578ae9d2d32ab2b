package io.yarnapp.core.store;

import io.yarnapp.core.Ticker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A store with HDFS's rules, in memory. Each operation passes a gate, which may fail it. */
public final class MemoryStore extends Store {
  public interface Operation<T> {
    T apply() throws IOException;
  }

  public interface Gate {
    <T> T pass(Operation<T> operation) throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
  public record Node(byte[] content, long modified, long used) {}

  private final NavigableMap<String, Node> nodes;
  private final Ticker ticker;
  private final Gate gate;

  public MemoryStore(NavigableMap<String, Node> nodes, Ticker ticker, Gate gate) {
    this.nodes = nodes;
    this.ticker = ticker;
    this.gate = gate;
    nodes.putIfAbsent("", new Node(new byte[0], ticker.now(), 0));
  }

  public MemoryStore(Ticker ticker) {
    this(
        new TreeMap<>(),
        ticker,
        new Gate() {
          @Override
          public synchronized <T> T pass(Operation<T> operation) throws IOException {
            return operation.apply();
          }
        });
  }

  /** Returns a view of the same files with no gate. */
  public MemoryStore direct() {
    return new MemoryStore(nodes, ticker, Operation::apply);
  }

  /** Returns a view of the same files that does something before each operation. */
  public MemoryStore guardedBy(Runnable guard) {
    return new MemoryStore(
        nodes,
        ticker,
        new Gate() {
          @Override
          public <T> T pass(Operation<T> operation) throws IOException {
            return gate.pass(() -> {
              guard.run();
              return operation.apply();
            });
          }
        });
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
    return gate.pass(() ->
        below(folder).keySet().stream()
            .filter(path -> !path.isEmpty() && parent(path).equals(folder))
            .map(this::item)
            .toList());
  }

  @Override
  public Optional<InputStream> open(String path, long offset) throws IOException {
    return gate.pass(() ->
        Optional.ofNullable(nodes.get(path))
            .map(node ->
                new ByteArrayInputStream(
                    node.content,
                    (int) Math.min(offset, node.content.length),
                    node.content.length)));
  }

  @Override
  public long length(String path) throws IOException {
    return stat(path).map(item -> item.size).orElse(0L);
  }

  @Override
  public OutputStream write(String path) throws IOException {
    gate.pass(() -> {
      existing(parent(path));
      if (nodes.putIfAbsent(path, new Node(new byte[0], ticker.now(), 0)) != null) {
        throw new FileAlreadyExistsException(path);
      }
      return path;
    });
    return writer(path, new byte[0]);
  }

  @Override
  public OutputStream append(String path) throws IOException {
    return writer(path, gate.pass(() -> existing(path).content));
  }

  private OutputStream writer(String path, byte[] start) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.writeBytes(start);
    return new FilterOutputStream(all) {
      private int flushed = start.length;

      @Override
      public void write(byte[] bytes, int offset, int length) {
        all.write(bytes, offset, length);
      }

      @Override
      public void flush() throws IOException {
        if (all.size() > flushed) {
          flushed = all.size();
          change(path, node -> new Node(all.toByteArray(), ticker.now(), node.used));
        }
      }
    };
  }

  @Override
  public void touch(String path, long time) throws IOException {
    change(path, node -> new Node(node.content, time, node.used));
  }

  @Override
  public void markUsed(String path, long time) throws IOException {
    change(path, node -> new Node(node.content, node.modified, time));
  }

  private void change(String path, UnaryOperator<Node> change) throws IOException {
    gate.pass(() -> nodes.put(path, change.apply(existing(path))));
  }

  private Node existing(String path) throws FileNotFoundException {
    return Optional.ofNullable(nodes.get(path)).orElseThrow(() -> new FileNotFoundException(path));
  }

  @Override
  public void makeFolder(String folder) throws IOException {
    gate.pass(() -> {
      for (String path = folder; !path.isEmpty(); path = parent(path)) {
        nodes.putIfAbsent(path, new Node(new byte[0], ticker.now(), 0));
      }
      return true;
    });
  }

  @Override
  public boolean renameIfAbsent(String from, String to) throws IOException {
    return gate.pass(() -> !nodes.containsKey(to) && relink(from, to));
  }

  @Override
  public boolean renameReplacing(String from, String to) throws IOException {
    return gate.pass(() -> relink(from, to));
  }

  @Override
  public boolean delete(String path) throws IOException {
    return gate.pass(() -> {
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
    return folder.isEmpty() ? nodes : nodes.subMap(folder + "/", folder + "0");
  }

  private Item item(String path) {
    Node node = nodes.get(path);
    return new Item(
        path.substring(path.lastIndexOf('/') + 1), node.content.length, node.modified, node.used);
  }

  private static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
