package io.yarnapp.core.entry;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import io.yarnapp.internal.ValueStyle;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.immutables.value.Value;

/**
 * A journal's first entry: the spec, with only the names of its secrets, and the first submission.
 */
@Value.Immutable
@ValueStyle
public abstract class LaunchEntry extends Entry {
  public abstract AppSpec spec();

  public abstract List<ShippedFile> shippedFiles();

  public abstract Submission submission();

  /** Returns how many milliseconds the heartbeat must stand still before a client believes it. */
  public abstract long silence();

  /** Returns how many milliseconds the launch had taken when it wrote this entry. */
  public abstract long launchMillis();

  public abstract SecretNames secretNames();

  /** Returns whether it repeats a run of format 1, whose folders were shipped without modes. */
  @Value.Default
  public boolean onlyExecutables() {
    return false;
  }

  @Value.Default
  public Inheritance inheritance() {
    return Inheritance.NONE;
  }

  /** Takes the caller's spec, and the names of the credentials among its settings. */
  public static LaunchEntry of(
      AppSpec given,
      Set<String> credentials,
      List<ShippedFile> files,
      Submission submission,
      Duration silence) {
    SecretNames secrets = SecretNames.of(given, credentials);
    return ImmutableLaunchEntry.builder()
        .spec(SpecFields.read(SpecFields.write(given, secrets)))
        .shippedFiles(files)
        .submission(submission)
        .silence(silence.toMillis())
        .launchMillis(0)
        .secretNames(secrets)
        .build();
  }

  /** Returns a copy whose shipped files all become executable, or keep their modes. */
  public final LaunchEntry shippingOnlyExecutables(boolean value) {
    return ImmutableLaunchEntry.copyOf(this).withOnlyExecutables(value);
  }

  public final LaunchEntry inheriting(Inheritance instances) {
    return ImmutableLaunchEntry.copyOf(this).withInheritance(instances);
  }

  /** Returns a copy for a launch that has taken this long so far. */
  public final LaunchEntry after(long millis) {
    return ImmutableLaunchEntry.copyOf(this).withLaunchMillis(millis);
  }

  static LaunchEntry read(Fields fields) {
    return ImmutableLaunchEntry.builder()
        .spec(SpecFields.read(fields))
        .shippedFiles(ShippedFile.read(fields, "shipment"))
        .submission(new Submission(fields))
        .silence(fields.number("silence"))
        .launchMillis(fields.optional("launchMillis").map(Long::valueOf).orElse(0L))
        .secretNames(new SecretNames(fields))
        .inheritance(Inheritance.read(fields))
        .onlyExecutables(fields.flag("onlyExecutables"))
        .build();
  }

  @Override
  final String type() {
    return ResubmissionEntry.TYPE;
  }

  @Override
  final Fields toFields() {
    Fields fields =
        SpecFields.write(spec(), secretNames())
            .putAll(secretNames().toFields())
            .putAll(inheritance().toFields())
            .putAll(submission().toFields());
    ShippedFile.write(fields, "shipment", shippedFiles());
    return fields
        .put("silence", silence())
        .put("launchMillis", launchMillis())
        .put("onlyExecutables", onlyExecutables() ? true : null);
  }
}
