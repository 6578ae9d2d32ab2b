package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The topics for a backend that runs several instances of a program. */
@Execution(ExecutionMode.CONCURRENT)
public abstract class InstanceSuite {
  private final Subject subject;

  protected InstanceSuite(Subject subject) {
    this.subject = subject;
  }

  @Nested
  final class ArrayTest extends ArrayContract {
    ArrayTest() {
      super(InstanceSuite.this.subject);
    }
  }

  @Nested
  final class GroupTest extends GroupContract {
    GroupTest() {
      super(InstanceSuite.this.subject);
    }
  }
}
