package io.yarnapp.faults;

import io.yarnapp.core.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A second address for a server on this machine, which a test can take down and bring back. */
final class Forwarder implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final AtomicInteger turnedAway = new AtomicInteger();
  private volatile boolean down;

  Forwarder(int serverPort) throws IOException {
    Threads.spawn("forwarder", () -> serve(serverPort));
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Returns how many connections it has hung up on while it was down. */
  int turnedAway() {
    return turnedAway.get();
  }

  void setDown(boolean value) throws IOException {
    down = value;
    for (Socket socket; value && (socket = sockets.poll()) != null; ) {
      socket.close();
    }
  }

  private void serve(int serverPort) {
    try {
      while (true) {
        Socket client = listener.accept();
        if (down) {
          turnedAway.incrementAndGet();
          client.close();
        } else {
          Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
          sockets.addAll(List.of(client, server));
          Threads.spawn("forward", () -> copy(client, server));
          Threads.spawn("forward", () -> copy(server, client));
        }
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // The other direction ends too.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    setDown(true);
  }
}
