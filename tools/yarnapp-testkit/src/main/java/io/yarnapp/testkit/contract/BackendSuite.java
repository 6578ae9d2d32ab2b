package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;

/** Every topic that needs no cluster. A backend's test extends this and names its subject. */
public abstract class BackendSuite extends CommonSuite {
  protected BackendSuite(Subject subject) {
    super(subject);
  }

  @Nested
  final class CommandTest extends CommandContract {
    CommandTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class JarTest extends JarContract {
    JarTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class OnCallTest extends OnCallContract {
    OnCallTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class ShippingTest extends ShippingContract {
    ShippingTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class KeyTest extends KeyContract {
    KeyTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class RecordsTest extends RecordsContract {
    RecordsTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class MistakeTest extends MistakeContract {
    MistakeTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class SecretTest extends SecretContract {
    SecretTest() {
      super(BackendSuite.this.subject);
    }
  }
}
