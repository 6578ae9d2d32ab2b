package io.yarnapp.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Random;

/** Hands out free loopback addresses. */
final class Ports {
  static final String HOST = "127.0.0.1";

  // Below the ephemeral range, or an outgoing connection could take a stopped daemon's port.
  private static final int FIRST = 20_000;
  private static final int COUNT = 10_000;
  private static int cursor = new Random().nextInt(COUNT);

  private Ports() {}

  static synchronized String freeAddress() {
    for (int tried = 0; tried < COUNT; tried++) {
      int port = FIRST + cursor++ % COUNT;
      if (isFree(port)) {
        return HOST + ":" + port;
      }
    }
    throw new IllegalStateException("No free port from " + FIRST + " to " + (FIRST + COUNT));
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
