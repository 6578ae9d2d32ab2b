package io.yarnapp.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.hadoop.client.ApplicationPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Configuration as administrators leave it. */
class ClusterConfTest {
  @TempDir Path folder;

  private void write(String name, String body) throws IOException {
    Files.writeString(
        folder.resolve(name),
        "\uFEFF<?xml version=\"1.0\"?>\r\n<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">"
            + body
            + "</configuration>");
  }

  private static String property(String name, String value) {
    return "<property>\r\n<name> " + name + " </name><value>" + value + "</value></property>";
  }

  private Configuration load() {
    return ClusterConf.load(Map.of("yarnapp.conf.dir", folder.toString()));
  }

  @Test
  void includesReferencesOldNamesAndSpacesWorkEvenForAProxyUser() throws Exception {
    write("hosts.xml", property("master", "127.0.0.1"));
    write(
        "core-site.xml",
        "<xi:include href=\"hosts.xml\"/>"
            + property("fs.default.name", "\n  hdfs://${master}:1\n"));
    write("mapred-site.xml", property("mapred.job.queue.name", "\n hive "));
    UserGroupInformation proxy =
        UserGroupInformation.createProxyUser("ann", UserGroupInformation.getCurrentUser());

    Configuration conf = HadoopUsers.as(proxy, this::load);

    assertThat(FileSystem.getDefaultUri(conf)).hasToString("hdfs://127.0.0.1:1");
    assertThat(ApplicationPlan.queue(AppSpec.command("true").build(), conf)).isEqualTo("hive");
    assertThat(ClusterConf.chosen(conf))
        .containsKeys("master", "fs.defaultFS", "mapreduce.job.queuename");
  }

  @Test
  void aFinalKeyWinsOverALaterFile() throws IOException {
    write(
        "core-site.xml",
        property("fs.defaultFS", "hdfs://127.0.0.1:1")
            .replace("</property>", "<final>true</final></property>"));
    write("yarn-site.xml", property("fs.defaultFS", "hdfs://127.0.0.1:2"));

    assertThat(load().get("fs.defaultFS")).isEqualTo("hdfs://127.0.0.1:1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<property>", "<xi:include href=\"absent.xml\"/>", "a & b"})
  void aBrokenFileIsNamed(String body) throws IOException {
    write("core-site.xml", property("fs.defaultFS", "hdfs://127.0.0.1:1"));
    write("yarn-site.xml", body);

    assertThatThrownBy(this::load)
        .isInstanceOf(YarnAppException.class)
        .hasMessageContaining(folder.resolve("yarn-site.xml").toString());
  }
}
