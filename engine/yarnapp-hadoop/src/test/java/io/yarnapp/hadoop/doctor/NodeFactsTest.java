package io.yarnapp.hadoop.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeFactsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hostname=node|no memory limit",
        "resource.memory.enabled=true|no memory limit",
        "resource.memory.enforced=false|physical or virtual",
        "resource.memory.enforced=false vmem-check-enabled=false|of physical memory",
        "resource.memory.enforced=false vmem-check-enabled=false pmem-check-enabled=false|no memory limit",
        "resource.memory.enabled=true container-executor.class=a.LinuxContainerExecutor|cgroups hold"
      })
  void saysWhoEnforcesMemory(String settings, String finding) {
    Configuration node = new YarnConfiguration();
    Stream.of(settings.split(" "))
        .map(pair -> pair.split("="))
        .forEach(pair -> node.set("yarn.nodemanager." + pair[0], pair[1]));

    assertThat(NodeFacts.memory(node).detail).contains(finding);
  }
}
