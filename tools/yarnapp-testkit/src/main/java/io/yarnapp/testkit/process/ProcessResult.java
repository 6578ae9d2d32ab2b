package io.yarnapp.testkit.process;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended. */
public final class ProcessResult {
  private final int code;
  private final String out;
  private final String err;

  public ProcessResult(int code, String out, String err) {
    this.code = code;
    this.out = out;
    this.err = err;
  }

  public int code() {
    return code;
  }

  public String out() {
    return out;
  }

  public String err() {
    return err;
  }

  /** Asserts the exit code, and shows the output if it is another. */
  public ProcessResult exits(int expected) {
    assertThat(code).as("%s%n%s", out, err).isEqualTo(expected);
    return this;
  }
}
