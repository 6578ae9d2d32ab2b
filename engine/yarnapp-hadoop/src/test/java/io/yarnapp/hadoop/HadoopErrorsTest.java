package io.yarnapp.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.ipc.RemoteException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopErrorsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Specified block size is less than configured minimum value (dfs.namenode.fs-limits.min-block-size): 1048576 < 4194304",
        "Specified block size 1048576 is less than configured minimum value dfs.namenode.fs-limits.min-block-size=4194304\n\tat a.B.c(B.java:1)"
      })
  void theMinimumBlockIsReadInEachVersionsWords(String message) {
    RemoteException refusal = new RemoteException(IOException.class.getName(), message);

    assertThat(HadoopErrors.minimumBlock(refusal)).hasValue(4194304);
    assertThat(HadoopErrors.maximumReplicas(refusal)).isEmpty();
  }
}
