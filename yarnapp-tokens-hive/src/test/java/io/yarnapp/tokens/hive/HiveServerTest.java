package io.yarnapp.tokens.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class HiveServerTest {
  private static Configuration site(String... settings) {
    Configuration conf = new Configuration(false);
    conf.set("hive.server2.authentication", "kerberos");
    conf.set("hive.server2.authentication.kerberos.principal", "hive/_HOST@EXAMPLE.COM");
    for (String setting : settings) {
      conf.set(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return conf;
  }

  @Test
  void theAddressFollowsFromTheServersOwnSettings() {
    assertThat(
            HiveServer.urlIn(
                site(
                    "hive.server2.thrift.bind.host=hs2",
                    "hive.server2.transport.mode=http",
                    "hive.server2.use.SSL=true")))
        .hasValue(
            "jdbc:hive2://hs2:10001/;principal=hive/_HOST@EXAMPLE.COM;transportMode=http;httpPath=cliservice;ssl=true");
    assertThat(
            HiveServer.urlIn(
                site(
                    "hive.server2.support.dynamic.service.discovery=true",
                    "hive.zookeeper.quorum=a, b:2182")))
        .hasValue(
            "jdbc:hive2://a:2181,b:2182/;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=hiveserver2");
  }

  @Test
  void thereIsNoneWithoutAHostOrKerberosOrWhenItIsSwitchedOff() {
    String host = "hive.server2.thrift.bind.host=hs2";
    assertThat(HiveServer.urlIn(site())).isEmpty();
    assertThat(HiveServer.urlIn(site(host, "hive.server2.authentication=LDAP"))).isEmpty();
    assertThat(HiveServer.urlIn(site(host, "yarnapp.tokens.hive.url=none"))).isEmpty();
  }

  @Test
  void aTokenLastsADayUnlessTheSiteSaysOtherwise() {
    assertThat(HiveServer.renewInterval(site())).isEqualTo(86_400_000);
    assertThat(HiveServer.renewInterval(site("hive.cluster.delegation.token.renew-interval=2h")))
        .isEqualTo(7_200_000);
  }
}
