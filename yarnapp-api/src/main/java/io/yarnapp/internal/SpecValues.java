package io.yarnapp.internal;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Rerun;
import io.yarnapp.Size;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** What an {@link AppSpec} holds, with its defaults and none of its checks. */
@Value.Immutable
@Value.Modifiable
@ValueStyle
public abstract class SpecValues {
  public abstract String program();

  public abstract boolean command();

  public abstract Optional<ClassLoader> loader();

  public abstract Optional<String> executableJar();

  public abstract List<String> dependencies();

  public abstract Optional<Path> stdin();

  public abstract List<String> collect();

  @Value.Redacted
  public abstract List<String> args();

  public abstract List<String> jars();

  public abstract Map<String, String> files();

  public abstract Map<String, String> archives();

  @Value.Redacted
  public abstract Map<String, String> environment();

  public abstract Set<String> secretVariables();

  @Value.Redacted
  public abstract List<String> jvmOptions();

  @Value.Redacted
  public abstract Map<String, String> settings();

  @Value.Redacted
  public abstract Map<String, String> secrets();

  public abstract Map<String, Long> resources();

  public abstract Set<String> tags();

  public abstract Set<String> fileSystems();

  public abstract Set<String> tokens();

  public abstract Optional<String> javaHome();

  public abstract Optional<String> principal();

  public abstract Optional<Path> keytab();

  public abstract Optional<String> viewAcl();

  public abstract Optional<String> modifyAcl();

  public abstract Optional<String> queue();

  public abstract Optional<String> name();

  public abstract Optional<Integer> priority();

  public abstract Optional<String> nodeLabel();

  public abstract Optional<String> dockerImage();

  public abstract Optional<String> pool();

  public abstract Optional<Integer> instances();

  public abstract Optional<Integer> parallelism();

  public abstract Optional<String> key();

  public abstract Optional<Duration> timeout();

  public abstract Optional<Duration> startTimeout();

  @Value.Default
  public Size memory() {
    return Size.ofMebibytes(640);
  }

  @Value.Default
  public int vcores() {
    return 1;
  }

  @Value.Default
  public Placement placement() {
    return Placement.AUTO;
  }

  @Value.Default
  public boolean isolated() {
    return false;
  }

  @Value.Default
  public boolean together() {
    return false;
  }

  @Value.Default
  public boolean forked() {
    return false;
  }

  @Value.Default
  public Rerun rerun() {
    return Rerun.NEVER;
  }

  @Value.Default
  public int retries() {
    return 0;
  }

  @Value.Default
  public int restarts() {
    return 0;
  }

  @Value.Default
  public Duration gracePeriod() {
    return Duration.ofSeconds(10);
  }

  @Value.Default
  public Size outputLimit() {
    return Size.ofGibibytes(64);
  }

  /**
   * Returns a spec without the builder's checks, which a record that an earlier release wrote need
   * not pass. The constructor is private so that the API has no such way.
   */
  public final AppSpec toUncheckedSpec() {
    try {
      Constructor<AppSpec> constructor = AppSpec.class.getDeclaredConstructor(SpecValues.class);
      constructor.setAccessible(true);
      return constructor.newInstance(ImmutableSpecValues.copyOf(this));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("AppSpec lacks its constructor", e);
    }
  }
}
