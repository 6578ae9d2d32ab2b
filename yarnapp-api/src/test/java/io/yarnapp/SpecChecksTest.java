package io.yarnapp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SpecChecksTest {
  private static Arguments refusal(String message, Consumer<AppSpec.Builder> mistake) {
    return Arguments.of(message, mistake);
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        refusal("at least 64 MiB: 63 MiB", spec -> spec.memory(Size.ofMebibytes(63))),
        refusal("Vcores must be at least 1: 0", spec -> spec.vcores(0)),
        refusal("yarn.io/gpu cannot be negative: -1", spec -> spec.resource("yarn.io/gpu", -1)),
        refusal("priority cannot be negative: -1", spec -> spec.priority(-1)),
        refusal("Retries must be between 0 and 1000: -1", spec -> spec.retries(-1)),
        refusal("Restarts must be between 0 and 1000: 1001", spec -> spec.restarts(1001)),
        refusal("A timeout must be between", spec -> spec.timeout(Duration.ZERO)),
        refusal("A start timeout must be", spec -> spec.startTimeout(Duration.ofDays(40_000))),
        refusal("A grace period must be", spec -> spec.gracePeriod(Duration.ofSeconds(-1))),
        refusal("at least 1 KiB: 1023 B", spec -> spec.outputLimit(Size.ofBytes(1023))),
        refusal("A queue's name must not be empty", spec -> spec.queue("")),
        refusal("A key must not be empty", spec -> spec.key("")),
        refusal("4096 bytes of UTF-8: 4098 bytes", spec -> spec.key("微".repeat(1366))),
        refusal("Rerun needs a key: FAILED", spec -> spec.rerun(Rerun.FAILED)),
        refusal("starts with \"-\": Xmx1g", spec -> spec.jvmOption("Xmx1g")),
        refusal("without \"=\": \"A=B\"", spec -> spec.env("A=B", "c")),
        refusal("128 KiB or more: the variable A", spec -> spec.env("A", "x".repeat(128 << 10))),
        refusal("255 bytes: \"a/b\"", spec -> spec.file("/x", "a/b")),
        refusal("255 bytes: \"..\"", spec -> spec.file("/x", "..")),
        refusal("255 bytes: \"\"", spec -> spec.file("/")),
        refusal("another name: /a/x, /b/x", spec -> spec.file("/a/x").file("/b/x")),
        refusal("are named \"x.zip\"", spec -> spec.file("/x.zip").archive("/x.zip")),
        refusal("ship large input with file()", spec -> spec.args("x".repeat(8 << 20))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("mistakes")
  void aMistakeIsRefusedWithTheRuleAndTheValue(String message, Consumer<AppSpec.Builder> mistake) {
    AppSpec.Builder builder = AppSpec.builder("com.acme.Report");

    assertThatThrownBy(
            () -> {
              mistake.accept(builder);
              builder.build();
            })
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void valuesAtTheLimitsAreAccepted() {
    AppSpec spec =
        AppSpec.builder("A").key("k".repeat(4096)).gracePeriod(Duration.ZERO).retries(1000).build();

    assertThat(spec.key().orElseThrow()).hasSize(4096);
    assertThat(spec.gracePeriod()).isZero();
  }

  @Test
  void aRefusedVariableIsNamedButNotShown() {
    assertThatThrownBy(() -> AppSpec.builder("A").env("TOKEN", "s3cret\0"))
        .hasMessageContaining("TOKEN")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void aCommandTakesOnlyWhatAProcessCanBeGiven() {
    assertThatThrownBy(() -> AppSpec.command("echo").args("a\0b").build())
        .hasMessageContaining("NUL character: an argument of echo");
    assertThatThrownBy(() -> AppSpec.command("echo").jvmOption("-ea").build())
        .hasMessage("A command takes no JVM options: [-ea]");
  }

  @Test
  void anEnvironmentThatLinuxWouldRefuseIsRefusedFirst() {
    AppSpec.Builder spec = AppSpec.command("true");
    for (int i = 0; i < 16; i++) {
      spec.env("V" + i, "x".repeat(120 << 10));
    }
    assertThat(spec.build().environment()).hasSize(16);
    assertThatThrownBy(spec.args("x".repeat(120 << 10))::build).hasMessageContaining("2 MB");
  }
}
