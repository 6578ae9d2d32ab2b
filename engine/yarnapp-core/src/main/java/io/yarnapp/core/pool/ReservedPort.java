package io.yarnapp.core.pool;

import io.yarnapp.core.Log;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/**
 * A port that nothing else on this machine gets until it is closed. Nobody can connect to it, since
 * it does not listen.
 */
final class ReservedPort implements AutoCloseable {
  private final Socket socket = new Socket();

  /** As {@code host:port}. */
  final String address;

  ReservedPort(String host) throws IOException {
    try {
      // A program may listen on any of the machine's addresses.
      socket.bind(new InetSocketAddress(0));
    } catch (IOException e) {
      close();
      throw e;
    }
    address = host + ":" + socket.getLocalPort();
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      Log.recovered("Cannot free a port", e);
    }
  }
}
