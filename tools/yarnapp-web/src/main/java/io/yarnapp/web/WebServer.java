package io.yarnapp.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.client.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves one user's records to a browser on this machine. */
public final class WebServer implements AutoCloseable {
  /** A download holds a thread for as long as it takes. */
  private static final int THREADS = 32;

  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Threads.named("web"));
  private final Gate gate;
  private final Api api;

  /**
   * Starts it. The launcher must stay open meanwhile.
   *
   * @param port 0 for any that is free
   */
  public WebServer(Engine launcher, int port) throws IOException {
    // Otherwise the JDK's server lets each small answer wait 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    gate = new Gate(server.getAddress().getPort());
    api = new Api(launcher);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** Returns the page's address with its token. Whoever has it can do what this user can. */
  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/?token=" + gate.token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    Request request = new Request(exchange);
    try {
      gate.check(request);
      if (request.isForApi()) {
        api.answer(request);
      } else {
        PageFiles.send(request);
      }
    } catch (HttpError e) {
      request.fail(e.status, Texts.cause(e));
    } catch (YarnAppException | IllegalArgumentException e) {
      request.fail(e.getCause() instanceof IOException ? 503 : 400, Texts.cause(e));
    } catch (IOException e) {
      request.fail(503, "The records are out of reach: " + Texts.cause(e));
    } catch (RuntimeException e) {
      Log.warn("Cannot answer " + request.path(), e);
      request.fail(500, "Internal error: " + e);
    }
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
