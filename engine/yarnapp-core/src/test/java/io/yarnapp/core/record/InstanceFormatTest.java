package io.yarnapp.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Channel;
import io.yarnapp.RunState;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.reader.OutputChoice;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every later release must open these samples of runs with instances. */
class InstanceFormatTest {
  private static JournalReader open(String id) throws IOException {
    Store samples =
        DiskStore.checkedByClient(Path.of("src/test/resources/records/format-2").toAbsolutePath());
    return new JournalReader(samples, JournalReader.load(samples, id).orElseThrow());
  }

  @Test
  void aRerunOfAnArrayHasTheInstancesOfBothRuns() throws IOException {
    JournalReader rerun = open("20270105-190650088-05890f1e");

    assertThat(
            open("20270105-190643348-0d42a312")
                .known()
                .outcome()
                .orElseThrow()
                .unsuccessfulInstances())
        .isEqualTo(Map.of(1, RunState.FAILED));
    assertThat(rerun.known().outcome().orElseThrow().attempts()).isOne();
    assertThat(rerun.instances().tally().counts()).containsEntry(RunState.SUCCEEDED, 2);
    assertThat(new OutputChoice(Channel.STDOUT, 0, null, null).open(rerun, null, null))
        .hasContent("[0] day 0\n[1] day 1\n");
  }

  @Test
  void aGroupsInstancesEndAsTheirLastAttemptsDid() throws IOException {
    JournalReader group = open("20270105-190651906-0173efc6");

    assertThat(group.known().endings())
        .extracting(Ending::state)
        .containsExactly(RunState.FAILED, RunState.SUCCEEDED);
    assertThat(group.known().lastClaim().orElseThrow().entry.peers()).hasSize(2);
    assertThat(group.instances().open(1).known().state()).isEqualTo(RunState.SUCCEEDED);
  }
}
