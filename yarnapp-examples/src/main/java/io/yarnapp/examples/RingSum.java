package io.yarnapp.examples;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;

/**
 * A group whose members find each other. Each has one number to add, and a subtotal goes once
 * around the ring, from instance 0 back to it.
 */
public final class RingSum {
  private RingSum() {}

  /** Returns the spec with one member for each number. */
  public static AppSpec.Builder of(long... numbers) {
    return AppSpec.builder(RingSum.class)
        .args(Arrays.stream(numbers).mapToObj(Long::toString).collect(toList()))
        .instances(numbers.length)
        .together(true)
        .timeout(Duration.ofMinutes(5));
  }

  /** Takes every member's number. Instance 0 gives the result {@code sum}. */
  public static void main(String[] numbers) throws IOException, InterruptedException {
    AppContext context = AppContext.current();
    int me = context.instance();
    InetSocketAddress next = address(context.peers().get((me + 1) % context.instances()));
    try (ServerSocket own = new ServerSocket()) {
      own.bind(address(context.peers().get(me)));
      send(next, Long.parseLong(numbers[me]) + (me == 0 ? 0 : receive(own)));
      if (me == 0) {
        context.result("sum", Long.toString(receive(own)));
      }
    }
  }

  private static InetSocketAddress address(String peer) {
    int colon = peer.lastIndexOf(':');
    return new InetSocketAddress(
        peer.substring(0, colon), Integer.parseInt(peer.substring(colon + 1)));
  }

  private static long receive(ServerSocket own) throws IOException {
    try (Socket from = own.accept()) {
      return new DataInputStream(from.getInputStream()).readLong();
    }
  }

  /**
   * All members have containers, but the next one's JVM may still be starting. If it dies, this one
   * is stopped.
   */
  private static void send(InetSocketAddress next, long subtotal)
      throws IOException, InterruptedException {
    while (true) {
      try (Socket to = new Socket(next.getAddress(), next.getPort())) {
        new DataOutputStream(to.getOutputStream()).writeLong(subtotal);
        return;
      } catch (ConnectException notYet) {
        Thread.sleep(50);
      }
    }
  }
}
