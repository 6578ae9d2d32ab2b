package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceManagerWebTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hostname=rm|rm:8088",
        "address=rm:8032|rm:8088",
        "hostname=rm webapp.address=web:80|web:80",
        "ha.enabled=true ha.rm-ids=a,b hostname.a=one address.b=two:23140|one:8088 two:8088",
        "ha.enabled=true ha.rm-ids=a,b hostname.a=one hostname.b=two webapp.address.b=web:80|one:8088 web:80"
      })
  void eachResourceManagerHasAnAddress(String settings, String addresses) {
    Configuration conf = new YarnConfiguration();
    Stream.of(settings.split(" "))
        .map(pair -> pair.split("="))
        .forEach(pair -> conf.set("yarn.resourcemanager." + pair[0], pair[1]));

    assertThat(String.join(" ", ResourceManagerWeb.addresses(conf).values())).isEqualTo(addresses);
  }
}
