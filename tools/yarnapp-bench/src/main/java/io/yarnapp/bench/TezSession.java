package io.yarnapp.bench;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.client.TezClient;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.ProcessorDescriptor;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.api.Vertex;
import org.apache.tez.dag.api.client.DAGClient;
import org.apache.tez.dag.api.client.DAGStatus;
import org.apache.tez.runtime.api.AbstractLogicalIOProcessor;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.api.LogicalOutput;
import org.apache.tez.runtime.api.ProcessorContext;

/** A warm Tez session. Each run is a DAG whose one task starts {@link Idle} in a new JVM. */
public final class TezSession implements AutoCloseable {
  private final TezClient client;

  TezSession(Configuration cluster, boolean tuned)
      throws IOException, TezException, InterruptedException {
    TezConfiguration conf = new TezConfiguration(cluster);
    // The node is this machine, which saves Tez the upload.
    conf.setBoolean(TezConfiguration.TEZ_IGNORE_LIB_URIS, true);
    conf.setBoolean(TezConfiguration.TEZ_USE_CLUSTER_HADOOP_LIBS, true);
    conf.set(
        TezConfiguration.TEZ_CLUSTER_ADDITIONAL_CLASSPATH_PREFIX,
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar ->
                jar.matches(
                    ".*/(tez-|hadoop-shim|protobuf-java-|RoaringBitmap|yarnapp-bench)[^/]*"))
            .collect(joining(File.pathSeparator)));
    conf.setBoolean(TezConfiguration.TEZ_AM_WEBSERVICE_ENABLE, false);

    if (tuned) {
      conf.setInt(TezConfiguration.TEZ_TASK_GET_TASK_SLEEP_INTERVAL_MS_MAX, 10);
      conf.setInt(TezConfiguration.TEZ_TASK_AM_HEARTBEAT_INTERVAL_MS, 10);
      conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 2);
    }
    client = TezClient.create("bench", conf, true);
    client.start();
    client.waitTillReady();
  }

  void run() throws IOException, TezException, InterruptedException {
    run(1);
  }

  void run(int tasks) throws IOException, TezException, InterruptedException {
    DAG dag =
        DAG.create("idle-" + UUID.randomUUID())
            .addVertex(
                Vertex.create("idle", ProcessorDescriptor.create(Task.class.getName()), tasks));
    try (DAGClient running = client.submitDAG(dag)) {
      DAGStatus status = running.waitForCompletion();
      if (status.getState() != DAGStatus.State.SUCCEEDED) {
        throw new IllegalStateException("Tez failed: " + status);
      }
    }
  }

  @Override
  public void close() throws IOException, TezException {
    client.stop();
  }

  /** Runs in Tez's container. */
  public static final class Task extends AbstractLogicalIOProcessor {
    public Task(ProcessorContext context) {
      super(context);
    }

    @Override
    public void run(Map<String, LogicalInput> inputs, Map<String, LogicalOutput> outputs)
        throws IOException, InterruptedException {
      Jvm.runIdle();
    }

    @Override
    public void initialize() {}

    @Override
    public void handleEvents(List<org.apache.tez.runtime.api.Event> events) {}

    @Override
    public void close() {}
  }
}
