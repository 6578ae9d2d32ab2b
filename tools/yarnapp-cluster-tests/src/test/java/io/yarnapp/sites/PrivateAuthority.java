package io.yarnapp.sites;

import io.yarnapp.testkit.contract.fixtures.Fixtures;
import java.nio.file.Path;
import java.util.Map;

/**
 * A certificate authority that no JDK trusts, a server's key that it has signed, and Hadoop's two
 * files that name them.
 */
final class PrivateAuthority {
  private static final String PASSWORD = "changeit";

  final Path sslClient;
  final Path sslServer;
  final Map<String, String> clientSettings;

  PrivateAuthority(Path folder) throws Exception {
    Fixtures.sh(
        folder,
        "key() { \"$tool\" -storepass $password \"$@\"; }; tool=$1 password=$2; set -e;"
            + " key -keystore server.p12 -genkeypair -keyalg EC -alias ca -dname CN=ca -ext bc:c;"
            + " key -keystore server.p12 -genkeypair -keyalg EC -alias server -dname CN=localhost -ext san=dns:localhost,ip:127.0.0.1 -signer ca;"
            + " key -keystore server.p12 -exportcert -alias ca -file ca.der;"
            + " key -keystore server.p12 -delete -alias ca;"
            + " key -keystore trust.p12 -importcert -alias ca -file ca.der -noprompt",
        System.getProperty("java.home") + "/bin/keytool",
        PASSWORD);
    clientSettings = store("ssl.client.truststore.", folder.resolve("trust.p12"));
    sslClient = Server.writeSettings(folder.resolve("ssl-client.xml"), clientSettings);
    sslServer =
        Server.writeSettings(
            folder.resolve("ssl-server.xml"),
            store("ssl.server.keystore.", folder.resolve("server.p12")));
  }

  private static Map<String, String> store(String prefix, Path file) {
    return Map.of(
        prefix + "location",
        file.toString(),
        prefix + "password",
        PASSWORD,
        prefix + "type",
        "pkcs12");
  }
}
