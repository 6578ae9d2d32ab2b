package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.harness.Shell;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site whose servers take connections and never answer. */
@Tag("sites")
class SilentSiteTest {
  @Test
  void theDoctorGivesUp(@TempDir Path folder) throws Exception {
    // The kernel accepts connections to this socket.
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      Server.writeSettings(
          folder.resolve("core-site.xml"), Map.of("fs.defaultFS", "hdfs://" + address));
      Server.writeSettings(
          folder.resolve("yarn-site.xml"), Map.of("yarn.resourcemanager.address", address));

      String report =
          new Shell(folder, Map.of("HADOOP_CONF_DIR", folder.toString()))
              .run("yarnapp doctor")
              .exits(1)
              .out();

      assertThat(report.lines().filter(line -> line.startsWith("failed")))
          .hasSize(2)
          .allMatch(line -> line.contains("no answer within 8s. Check "));
    }
  }
}
