package io.yarnapp.harness;

import io.yarnapp.testkit.ClusterBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/** Starts a test class's clusters under target, where their logs stay if one of its tests fails. */
public final class FaultClusters implements TestWatcher, AfterAllCallback {
  private final List<Path> folders = new CopyOnWriteArrayList<>();
  private volatile boolean failed;

  public FaultCluster start(ClusterBuilder builder) throws IOException {
    return start(
        builder,
        Files.createTempDirectory(Files.createDirectories(Path.of("target/clusters")), ""));
  }

  public FaultCluster start(ClusterBuilder builder, Path folder) throws IOException {
    FaultCluster site = new FaultCluster(builder.separateJvms(true).directory(folder).start());
    folders.add(folder);
    return site;
  }

  @Override
  public void testFailed(ExtensionContext context, Throwable cause) {
    failed = true;
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (!failed && context.getExecutionException().isEmpty()) {
      // Deletes the links to Hadoop's jars, never their targets.
      folders.forEach(folder -> FileUtil.fullyDelete(folder.toFile()));
    }
  }
}
