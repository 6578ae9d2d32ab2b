package io.yarnapp.core.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessTreeTest {
  @Test
  void aKillThatIsSlowButWorksCountsAsAStop(@TempDir Path folder) throws Exception {
    ProcessBuilder sleeper = new ProcessBuilder("sleep", "60");
    ProcessTree tree = new ProcessTree(folder, sleeper.environment());
    Process program = sleeper.start();

    Future<Boolean> stopped;
    // The search for processes takes this lock, and so is as slow as on a very busy node.
    synchronized (tree) {
      stopped = Threads.submit(() -> tree.stop(Duration.ZERO));
      Thread.sleep(ProcessTree.KILL_WAIT_MILLIS + 500);
    }

    assertThat(stopped.get()).isTrue();
    assertThat(program.waitFor()).isEqualTo(137);
  }
}
