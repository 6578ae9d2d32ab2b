package io.yarnapp.core.process;

import io.yarnapp.core.Fields;
import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.SecretValues;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a host gives a program's process, besides its spec. */
public final class ProcessSetup {

  final List<String> classPath;
  Map<String, String> environment = Collections.emptyMap();
  SecretValues secrets = SecretValues.NONE;
  private Reaper.@Nullable Setup reaper;
  Class<?> main = ProgramMain.class;

  /** Takes what follows the program's own jars. For a class it must hold yarnapp's API and core. */
  public ProcessSetup(List<String> classPath) {
    this.classPath = classPath;
  }

  /** Sets what is added to the host's own environment, below the spec's. */
  public ProcessSetup environment(Map<String, String> variables) {
    environment = variables;
    return this;
  }

  /**
   * Sets how the record learns that the program has died with its supervisor. By default it does
   * not.
   */
  public ProcessSetup reaper(Reaper.Setup setup) {
    reaper = setup;
    return this;
  }

  Reaper.Setup reaper() {
    return reaper != null ? reaper : Reaper.Setup.ofThisJvm(Fields::new);
  }

  /** Sets the values that the record lacks. */
  public ProcessSetup secrets(SecretValues values) {
    secrets = values;
    return this;
  }

  /** Sets a main class that does something of the host's and then calls {@link ProgramMain}. */
  public ProcessSetup main(Class<?> wrapper) {
    main = wrapper;
    return this;
  }
}
