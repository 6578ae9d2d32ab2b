package io.yarnapp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Map;

/** How a command ended. */
record Result(int code, String out, String err) {
  /** Runs a command in this JVM, with only these variables set. */
  static Result of(Map<String, String> environment, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int code =
        Yarnapp.execute(
            new Caller(new Terminal(out, err, false), environment, handler -> {}), args);
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  Result exits(int expected) {
    assertThat(code).as(toString()).isEqualTo(expected);
    return this;
  }

  com.google.gson.JsonObject json() {
    return com.google.gson.JsonParser.parseString(out).getAsJsonObject();
  }
}
