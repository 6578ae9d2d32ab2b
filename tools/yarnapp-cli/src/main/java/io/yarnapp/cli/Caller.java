package io.yarnapp.cli;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a command sees of the process that it runs in. */
final class Caller {
  final Terminal terminal;
  final Map<String, String> environment;
  private final Consumer<Runnable> signals;

  Caller(Terminal terminal, Map<String, String> environment, Consumer<Runnable> signals) {
    this.terminal = terminal;
    this.environment = environment;
    this.signals = signals;
  }

  /** Makes Ctrl-C and SIGTERM call the handler, each time on a new thread. */
  void onStop(Runnable handler) {
    signals.accept(handler);
  }

  /** Makes Ctrl-C and SIGTERM interrupt the calling thread. */
  void interruptOnStop() {
    onStop(Thread.currentThread()::interrupt);
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }
}
