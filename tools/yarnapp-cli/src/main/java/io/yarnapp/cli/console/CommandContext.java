package io.yarnapp.cli.console;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a command sees of the process that it runs in. */
public final class CommandContext {
  public final Terminal terminal;
  public final Map<String, String> environment;
  private final Consumer<Runnable> signals;

  public CommandContext(
      Terminal terminal, Map<String, String> environment, Consumer<Runnable> signals) {
    this.terminal = terminal;
    this.environment = environment;
    this.signals = signals;
  }

  /** Makes Ctrl-C and SIGTERM call the handler, each time on a new thread. */
  public void onStop(Runnable handler) {
    signals.accept(handler);
  }

  /** Makes Ctrl-C and SIGTERM interrupt the calling thread. */
  public void interruptOnStop() {
    onStop(Thread.currentThread()::interrupt);
  }

  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }
}
