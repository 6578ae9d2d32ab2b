package io.yarnapp.cli.command;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import org.apache.hadoop.util.VersionInfo;

/** The doctor's program. It runs in a container, once, and reports what the node has. */
final class NodeProbe implements YarnApplication {
  @Override
  public void execute(String... args) {
    AppContext.current().result("java", System.getProperty("java.version"));
    AppContext.current().result("hadoop", VersionInfo.getVersion());
  }
}
