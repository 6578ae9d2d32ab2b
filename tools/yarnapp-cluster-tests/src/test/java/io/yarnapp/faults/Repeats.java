package io.yarnapp.faults;

import java.util.List;
import java.util.stream.Stream;

/**
 * The cases that repeat a fault on another kind of ResourceManager. CI leaves them out with {@code
 * -Drepeats=false}.
 */
final class Repeats {
  private Repeats() {}

  static <T> Stream<T> of(List<T> always, List<T> repeats) {
    return Stream.concat(
        always.stream(),
        "false".equals(System.getProperty("repeats")) ? Stream.empty() : repeats.stream());
  }
}
