package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.programs.Flaky;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

/**
 * Shipped files are cached by content, kept from other users, and cleaned once no run needs them.
 */
abstract class YarnCacheContract extends YarnContract {
  YarnCacheContract(Subject subject) {
    super(subject);
  }

  private AppSpec cat(Path file) throws IOException {
    return shell("cat data", newStage()).file(file, "data").build();
  }

  private static String output(Run run) throws InterruptedException, TimeoutException {
    awaitState(run, RunState.SUCCEEDED);
    return run.stdout();
  }

  @Test
  void aChangeThatKeepsNameSizeAndTimeIsShippedAndAnUnchangedFileIsNot() throws Exception {
    Path file = Fixtures.write(newFolder().resolve("a.txt"), "old " + UUID.randomUUID());
    FileTime modified = Files.getLastModifiedTime(file);
    assertThat(output(launcher.launch(cat(file)))).startsWith("old");

    Files.setLastModifiedTime(Fixtures.write(file, "new " + UUID.randomUUID()), modified);
    assertThat(output(launcher.launch(cat(file)))).startsWith("new");

    AtomicLong uploaded = new AtomicLong();
    launcher.launch(cat(file), (sent, total) -> uploaded.set(sent)).cancel();
    assertThat(uploaded).hasValue(0);
  }

  @Test
  void whatAProgramDoesToTheNodesCacheReachesNoLaterRun() throws Exception {
    Path tree = newFolder();
    Fixtures.write(tree.resolve("data"), UUID.randomUUID() + "\n");
    Path zip = Fixtures.zip(tree, newFolder().resolve("a.zip"));
    String script =
        "cat zip/data; for link in ../../shipped-*; do for f in $(realpath $link)*;"
            + " do chmod u+w $f; echo junk >$f; done; done";
    AppSpec spec = shell(script, newStage()).archive(zip, "zip").build();
    String pristine = Fixtures.sh(tree, "cat data");

    assertThat(output(launcher.launch(spec))).isEqualTo(pristine);
    assertThat(output(launcher.launch(spec))).isEqualTo(pristine);
  }

  @Test
  void aFolderOnHdfsArrivesWithNothingAddedAndCanBeChanged() throws Exception {
    String location = homePath("folder-" + UUID.randomUUID());
    cluster().fileSystem().create(new org.apache.hadoop.fs.Path(location, "part/_SUCCESS")).close();

    Run run =
        launcher.launch(
            shell("find in -type f -printf '%p %m'", newStage())
                .file("hdfs://" + location, "in")
                .build());

    assertThat(output(run)).isEqualTo("in/part/_SUCCESS 700");
  }

  @Test
  void aDamagedArchiveOnHdfsFailsOnceWithNothingStarted() throws Exception {
    Path folder = newFolder();
    Fixtures.sh(folder, "seq 9999 >data && tar czf - data | head -c 100 >cut.tgz");
    String location = homePath(UUID.randomUUID() + ".tgz");
    cluster()
        .fileSystem()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(folder.resolve("cut.tgz").toUri()),
            new org.apache.hadoop.fs.Path(location));

    Run run =
        launcher.launch(shell("true", newStage()).archive("hdfs://" + location).retries(2).build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(outcome.message()).contains(location, "cut short");
    assertThat(outcome.attempts()).isZero();
    assertThat(journalOf(run)).containsOnlyOnce("type=submitting");
  }

  @Test
  void cleanTakesOnlyTheFilesThatNoLiveRunNeedsAndOthersCannotReadThem() throws Exception {
    Map<String, String> root = subject.freshRoot(newFolder());
    String cache = root.get("yarnapp.root") + "/cache";
    Launcher own = open(root);
    Stage stage = newStage();
    Run live = own.launch(spec(Waiter.class, stage).build());
    List<String> needed = filesBelow(cache);
    output(own.launch(cat(Fixtures.write(newFolder().resolve("a.txt"), "spent"))));
    assertThat(filesBelow(cache)).hasSize(needed.size() + 1);

    assertThat(own.clean(Duration.ZERO, false).problems()).isEmpty();

    assertThat(filesBelow(cache)).isEqualTo(needed);
    try (FileSystem stranger = cluster().fileSystem("stranger")) {
      assertThatThrownBy(() -> stranger.open(new org.apache.hadoop.fs.Path(needed.get(0))))
          .hasMessageContaining("Permission denied");
    }
    stage.mark(Stage.RELEASED);
    awaitState(live, RunState.SUCCEEDED);
    own.clean(Duration.ZERO, false);
    assertThat(filesBelow(cache)).isEmpty();
  }

  @Test
  void aFinishedRunLeavesFewFilesAndFolders() throws Exception {
    Map<String, String> root = subject.freshRoot(newFolder());
    Run run = open(root).launch(spec(Flaky.class, newStage()).args("2").key("one").build());
    awaitState(run, RunState.FAILED);

    org.apache.hadoop.fs.Path folder = new org.apache.hadoop.fs.Path(root.get("yarnapp.root"));
    eventually()
        .untilAsserted(() ->
            assertThat(
                    cluster()
                        .fileSystem()
                        .globStatus(
                            new org.apache.hadoop.fs.Path(
                                folder,
                                "{runs/*/*/*,runs/*/*/*/*,keys/*/*,keys/*/*/*,live/*,staging/*/.staging/*}")))
                // The run's folder, three entries, both streams, the checkpoint, and the key's
                // two folders.
                .hasSize(9));
  }

  @Test
  void aLauncherWithARetentionRemovesOldRunsByItself() throws Exception {
    Map<String, String> settings = new HashMap<>(subject.freshRoot(newFolder()));
    Launcher plain = open(settings);
    awaitState(plain.launch(shell("true", newStage()).key("old").build()), RunState.SUCCEEDED);
    settings.put("yarnapp.retention", "1ms");

    Run young = open(settings).launch(shell("sleep 200", newStage()).build());

    eventually().until(() -> !plain.find("old").isPresent());
    young.cancel();
  }
}
