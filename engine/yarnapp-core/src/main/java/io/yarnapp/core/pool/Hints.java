package io.yarnapp.core.pool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.math.BigInteger;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Datagrams that say "look now". One has only a number that is worked out from its listener's
 * address and a topic, so whoever cannot read the store cannot make one. Any may be lost, and all
 * who listen also poll.
 */
public final class Hints implements AutoCloseable {
  /** Has no address and sends nothing. */
  public static final Hints NONE = new Hints(null, "", new ConcurrentHashMap<>());

  private static final int HINT_BYTES = 16;

  private final @Nullable DatagramSocket socket;
  private final String address;
  private final Map<String, Runnable> listeners;

  private Hints(@Nullable DatagramSocket socket, String address, Map<String, Runnable> listeners) {
    this.listeners = listeners;
    this.socket = socket;
    this.address = address;
  }

  /**
   * Listens on the one interface through which this machine reaches a host. If it cannot, there are
   * no hints.
   */
  public static Hints towards(Optional<String> host) {
    if (!host.isPresent()) {
      return NONE;
    }
    try (DatagramSocket route = new DatagramSocket(null)) {
      // This sends nothing, whatever the port.
      route.connect(new InetSocketAddress(host.get(), 9));
      InetAddress own = route.getLocalAddress();
      DatagramSocket socket = new DatagramSocket(0, own);
      Hints hints =
          new Hints(
              socket,
              new BigInteger(1, own.getAddress()).toString(16)
                  + "-"
                  + own.getAddress().length
                  + "-"
                  + socket.getLocalPort()
                  + "-"
                  + Hashes.nonce(),
              new ConcurrentHashMap<>());
      Threads.spawn("hints", () -> hints.receive(socket));
      return hints;
    } catch (IOException e) {
      Log.recovered("There will be no hints", e);
      return NONE;
    }
  }

  /** Returns a source of addresses that reach each other within this JVM, and need no socket. */
  public static Supplier<Hints> withinJvm() {
    Map<String, Runnable> shared = new ConcurrentHashMap<>();
    return () -> new Hints(null, Hashes.nonce(), shared);
  }

  /** Returns a word that can stand in a file's name; empty if nobody listens. */
  public String address() {
    return address;
  }

  /** Runs a quick action for each hint on a topic, until that is forgotten. */
  public void listen(String topic, Runnable action) {
    if (!address.isEmpty()) {
      listeners.put(hint(address, topic), action);
    }
  }

  public void forget(String topic) {
    listeners.remove(hint(address, topic));
  }

  void send(String to, String topic) {
    if (socket == null || to.isEmpty()) {
      deliver(hint(to, topic));
      return;
    }
    try {
      socket.send(
          new DatagramPacket(hint(to, topic).getBytes(ISO_8859_1), HINT_BYTES, socketOf(to)));
    } catch (IOException | RuntimeException e) {
      Log.recovered("A hint is lost", e);
    }
  }

  static InetSocketAddress socketOf(String address) throws IOException {
    String[] parts = address.split("-", -1);
    byte[] host = new byte[Integer.parseInt(parts[1])];
    BigInteger number = new BigInteger(parts[0], 16);
    for (int i = 0; i < host.length; i++) {
      host[host.length - 1 - i] = number.shiftRight(8 * i).byteValue();
    }
    return new InetSocketAddress(InetAddress.getByAddress(host), Integer.parseInt(parts[2]));
  }

  private static String hint(String address, String topic) {
    return Hashes.sha256(address + " " + topic).substring(0, HINT_BYTES);
  }

  private void deliver(String hint) {
    listeners.getOrDefault(hint, () -> {}).run();
  }

  private void receive(DatagramSocket from) {
    byte[] bytes = new byte[HINT_BYTES + 1];
    while (!from.isClosed()) {
      DatagramPacket packet = new DatagramPacket(bytes, bytes.length);
      try {
        from.receive(packet);
        deliver(new String(bytes, 0, packet.getLength(), ISO_8859_1));
      } catch (IOException e) {
        Log.recovered("Cannot receive a hint", e);
      }
    }
  }

  @Override
  public void close() {
    if (socket != null) {
      socket.close();
    }
  }
}
