package io.yarnapp.core.process;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.internal.CallerClassPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a host gives a program's process, besides its spec. */
public final class ProcessSetup {

  final List<String> classPath;
  Map<String, String> environment = Collections.emptyMap();
  SecretValues secrets = SecretValues.NONE;
  private Reaper.@Nullable Setup reaper;
  Class<?> main = ProgramMain.class;
  List<String> jvmOptions = Collections.emptyList();
  EnvironmentEditor editor = variables -> {};
  boolean aloneInJvm;
  @Nullable HostJars hostJars;

  /** Takes what follows the program's own jars. For a class it must hold yarnapp's API and core. */
  public ProcessSetup(List<String> classPath) {
    this.classPath = classPath;
  }

  /** Starts a setup in which the loader's class path stands in for a cluster's. */
  public static ProcessSetup onThisMachine(AppSpec spec, ClassLoader loader) throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    if (!spec.isolated()) {
      entries.addAll(CallerClassPath.of(loader));
    }
    if (!spec.isCommand()) {
      entries.add(ProgramClass.holder(AppContext.class).toString());
      entries.add(ProgramClass.holder(ProgramMain.class).toString());
    }
    return new ProcessSetup(new ArrayList<>(entries));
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

  /** Sets options for a Java program that follow its spec's. */
  public ProcessSetup jvmOptions(List<String> options) {
    jvmOptions = options;
    return this;
  }

  /** Sets what has the last word on the variables, after the spec. */
  public ProcessSetup editEnvironment(EnvironmentEditor last) {
    editor = last;
    return this;
  }

  /**
   * Says that this JVM starts no other process meanwhile, so that the system's own count of
   * processor time is the program's.
   */
  public ProcessSetup aloneInJvm() {
    aloneInJvm = true;
    return this;
  }

  /**
   * Sets the end of the class path, which a JVM then reads only when it needs to. For a class, the
   * one given before must start with a jar that has all of yarnapp's classes.
   */
  public ProcessSetup followedBy(HostJars last) {
    hostJars = last;
    return this;
  }

  List<String> wholeClassPath() {
    List<String> all = new ArrayList<>(classPath);
    if (hostJars != null) {
      all.addAll(hostJars.entries);
    }
    return all;
  }

  /** Changes the variables of a process that is about to start. */
  @FunctionalInterface
  public interface EnvironmentEditor {
    void edit(Map<String, String> variables) throws IOException;
  }
}
