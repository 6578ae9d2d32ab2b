package io.yarnapp.cli;

import io.yarnapp.Channel;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Copies a run's two streams to the terminal, each on its own thread. */
final class Relay {
  private final Terminal terminal;
  private final BlockingQueue<Optional<String>> endings = new LinkedBlockingQueue<>();

  Relay(Terminal terminal, Function<Channel, InputStream> streams) {
    this.terminal = terminal;
    for (Channel channel : Channel.values()) {
      Threads.spawn("relay-" + channel, () -> endings.add(copy(channel, streams)));
    }
  }

  /** Waits until both streams have ended or broken, and returns what went wrong. */
  List<String> awaitEnd() throws InterruptedException {
    List<String> problems = new ArrayList<>();
    endings.take().ifPresent(problems::add);
    endings.take().ifPresent(problems::add);
    return problems;
  }

  /** Waits until both streams have ended or one has broken, and returns what went wrong. */
  Optional<String> awaitEndOrProblem() throws InterruptedException {
    Optional<String> first = endings.take();
    return first.isPresent() ? first : endings.take();
  }

  private Optional<String> copy(Channel channel, Function<Channel, InputStream> streams) {
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = streams.apply(channel)) {
      for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
        terminal.relay(channel, buffer, length);
      }
      return Optional.empty();
    } catch (IOException | RuntimeException | Error e) {
      return Optional.of(
          "Cannot copy all of " + channel.name().toLowerCase(Locale.ROOT) + ": " + e.getMessage());
    }
  }
}
