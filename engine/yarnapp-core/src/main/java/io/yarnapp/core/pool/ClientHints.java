package io.yarnapp.core.pool;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where a launcher hears that pooled runs have ended, whoever owns them: one socket for each
 * cluster that it uses.
 */
public final class ClientHints implements AutoCloseable {
  private final Map<Optional<String>, Hints> byRoute = new HashMap<>();
  private boolean closed;

  synchronized Hints towards(Optional<String> route) {
    return closed ? Hints.NONE : byRoute.computeIfAbsent(route, Hints::towards);
  }

  @Override
  public synchronized void close() {
    closed = true;
    byRoute.values().forEach(Hints::close);
  }
}
