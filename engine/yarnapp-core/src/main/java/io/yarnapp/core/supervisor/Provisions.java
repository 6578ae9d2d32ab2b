package io.yarnapp.core.supervisor;

import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.Shipment;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a host gives a program's process, besides its spec. */
public final class Provisions {
  final Function<Shipment, Path> shipped;
  final List<String> classPath;
  Map<String, String> environment = Collections.emptyMap();
  Map<String, String> secrets = Collections.emptyMap();
  Class<?> main = ProgramMain.class;

  /**
   * Takes what every process needs.
   *
   * @param shipped where each of the run's shipments lies on this machine, archives unpacked
   * @param classPath what follows the program's own jars; it must hold yarnapp's API and core
   */
  public Provisions(Function<Shipment, Path> shipped, List<String> classPath) {
    this.shipped = shipped;
    this.classPath = classPath;
  }

  /** Sets what is added to the host's own environment, below the spec's. */
  public Provisions environment(Map<String, String> variables) {
    environment = variables;
    return this;
  }

  /** Sets the values of the spec's secrets. */
  public Provisions secrets(Map<String, String> values) {
    secrets = values;
    return this;
  }

  /** Sets a main class that does something of the host's and then calls {@link ProgramMain}. */
  public Provisions main(Class<?> wrapper) {
    main = wrapper;
    return this;
  }
}
