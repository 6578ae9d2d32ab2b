package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request and its answer. */
final class Request {
  private static final String POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

  private final HttpExchange exchange;
  private @Nullable Map<String, String> parameters;
  private boolean answered;

  Request(HttpExchange exchange) {
    this.exchange = exchange;
    setHeader("Content-Security-Policy", POLICY);
    setHeader("X-Content-Type-Options", "nosniff");
    setHeader("Referrer-Policy", "same-origin");
    setHeader("Cache-Control", "no-store");
  }

  String path() {
    return String.valueOf(exchange.getRequestURI().getRawPath());
  }

  boolean isForApi() {
    return path().startsWith("/api/");
  }

  void expect(String method) {
    if (!exchange.getRequestMethod().equals(method)) {
      throw new HttpError(405, "This address takes only " + method);
    }
  }

  /** Returns all that its answer can depend on. */
  String key() {
    return exchange.getRequestURI().toString();
  }

  Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  void setHeader(String name, String value) {
    exchange.getResponseHeaders().set(name, value);
  }

  /** An empty parameter counts as absent. */
  Optional<String> optional(String name) {
    if (parameters == null) {
      parameters = new HashMap<>();
      for (String pair :
          Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
        String[] parts = pair.split("=", 2);
        parameters.put(parts[0], parts.length == 2 ? decode(parts[1]) : "");
      }
    }
    return Optional.ofNullable(parameters.get(name)).filter(value -> !value.isEmpty());
  }

  String text(String name) {
    return optional(name)
        .orElseThrow(() -> new HttpError(400, "The parameter " + name + " is missing"));
  }

  Optional<Long> number(String name) {
    return optional(name)
        .map(value -> {
          if (!value.matches("\\d{1,15}")) {
            throw new HttpError(400, "The parameter " + name + " is not a number: " + value);
          }
          return Long.valueOf(value);
        });
  }

  Optional<Integer> integer(String name) {
    return number(name).map(value -> (int) Math.min(value, Integer.MAX_VALUE));
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8.name());
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError("Every JDK has UTF-8", e);
    }
  }

  void send(int status, String type, byte[] body) throws IOException {
    setHeader("Content-Type", type);
    answered = true;
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  void sendJson(String json) throws IOException {
    send(200, "application/json", json.getBytes(UTF_8));
  }

  /** Sends a file that a browser saves and never shows. */
  void sendDownload(String name, InputStream content) throws IOException {
    setHeader("Content-Type", "application/octet-stream");
    setHeader("Content-Security-Policy", "sandbox; default-src 'none'");
    setHeader(
        "Content-Disposition",
        "attachment; filename*=UTF-8''"
            + URLEncoder.encode(name, UTF_8.name()).replace("+", "%20"));
    answered = true;
    exchange.sendResponseHeaders(200, 0);
    LocalFiles.copy(content, exchange.getResponseBody());
  }

  /**
   * Throws if the answer has begun. The server then hangs up, so that half a download does not pass
   * for a whole one.
   */
  void fail(int status, String message) throws IOException {
    if (answered) {
      throw new IOException(message);
    }
    send(status, "text/plain; charset=utf-8", message.getBytes(UTF_8));
  }
}
