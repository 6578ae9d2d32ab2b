package io.yarnapp.testkit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Paths;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("faults")
class FaultsTest {
  @Test
  void everyPartComesBackAndNothingOutlivesTheCluster() throws Exception {
    List<ProcessHandle> others = ProcessHandle.current().descendants().toList();
    List<ProcessHandle> started;
    ContainerProcess container;
    try (TestCluster cluster = TestCluster.builder().highAvailability().start()) {
      Faults faults = cluster.faults();
      container = startContainer(cluster);

      Daemon first = faults.resourceManager();
      faults.failOver();
      assertThat(faults.resourceManager()).isNotSameAs(first);
      assertThat(cluster.yarnClient().getApplications()).hasSize(1);

      faults.nameNode().pause();
      FutureTask<Boolean> call =
          new FutureTask<>(() -> cluster.fileSystem().mkdirs(new Path("kept")));
      new Thread(call).start();
      assertThatThrownBy(() -> call.get(1, SECONDS)).isInstanceOf(TimeoutException.class);
      faults.nameNode().resume();
      assertThat(call.get()).isTrue();

      faults.nameNode().kill();
      faults.nameNode().start();
      eventually().ignoreExceptions().until(() -> cluster.fileSystem().exists(new Path("kept")));

      faults.nodeManager().kill();
      faults.nodeManager().start();
      assertThat(faults.containers()).extracting(ContainerProcess::id).contains(container.id());
      started =
          ProcessHandle.current()
              .descendants()
              .filter(process -> !others.contains(process))
              .toList();
    }
    // Two ResourceManagers, a NodeManager, a NameNode and a DataNode at the least.
    assertThat(started).hasSizeGreaterThanOrEqualTo(5);
    awaitGone(started);
    eventually().until(() -> !container.alive());
  }

  @Test
  void daemonsAndContainersEndWithAKilledTest(@TempDir java.nio.file.Path folder) throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process owner =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    List<ProcessHandle> started;
    try {
      assertThat(owner.inputReader().lines())
          .anyMatch(line -> line.startsWith("running container_"));
      started = owner.descendants().toList();
    } finally {
      owner.destroyForcibly();
    }

    assertThat(started).hasSizeGreaterThanOrEqualTo(2);
    awaitGone(started);
  }

  private static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(1));
  }

  /** An orphan that nobody has collected still counts as alive, but has no command. */
  private static void awaitGone(List<ProcessHandle> processes) {
    eventually()
        .until(() -> processes.stream().allMatch(process -> process.info().command().isEmpty()));
  }

  /** Starts a cluster and a container, and never closes them. */
  static final class Owner {
    public static void main(String[] args) throws Exception {
      System.out.println(
          "running " + startContainer(TestCluster.builder().directory(Paths.get(args[0])).start()));
      System.out.close();
      System.in.readAllBytes();
    }
  }

  private static ContainerProcess startContainer(TestCluster cluster) throws Exception {
    ApplicationSubmissionContext submission =
        cluster.yarnClient().createApplication().getApplicationSubmissionContext();
    submission.setResource(Resource.newInstance(1024, 1));
    submission.setAMContainerSpec(
        ContainerLaunchContext.newInstance(
            Map.of(), Map.of(), List.of("sleep 300"), null, null, null));
    String id = cluster.yarnClient().submitApplication(submission).toString();
    return eventually()
        .until(() -> cluster.faults().containers(id), found -> !found.isEmpty())
        .get(0);
  }
}
