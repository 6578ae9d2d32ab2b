package io.yarnapp.sites;

import io.yarnapp.harness.CondaForge;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * SeaweedFS's S3 server, with one bucket. It is taken from the PATH, else installed from
 * conda-forge.
 */
final class SeaweedFs implements AutoCloseable {
  static final String BUCKET = "s3a://data";

  private static final String IDENTITY =
      """
      {"identities": [{"name": "test", "credentials": [{"accessKey": "access", "secretKey": "hush"}], "actions": ["Admin", "Read", "Write", "List"]}]}
      """;

  private final int port = Server.freePort();
  private final Server server;

  SeaweedFs(Path folder) throws Exception {
    String weed =
        Fixtures.sh(folder, "command -v weed || true").isEmpty()
            ? CondaForge.install("seaweedfs", "seaweedfs=4.18") + "/bin/weed"
            : "weed";
    Map<String, Integer> ports = new HashMap<>(Map.of("s3.port", port, "s3.port.iceberg", 0));
    for (String part : List.of("master", "volume", "filer", "s3")) {
      ports.putIfAbsent(part + ".port", Server.freePort());
      ports.put(part + ".port.grpc", Server.freePort());
    }
    ProcessBuilder command =
        new ProcessBuilder(
            weed,
            "server",
            "-s3",
            "-dir=.",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            "-s3.ip.bind=127.0.0.1",
            "-master.telemetry=false",
            "-master.volumeSizeLimitMB=64",
            "-volume.max=50",
            "-volume.minFreeSpace=0",
            "-filer.localSocket=filer.sock",
            "-s3.localSocket=s3.sock",
            "-s3.config=" + Files.writeString(folder.resolve("identity.json"), IDENTITY));
    ports.forEach((option, number) -> command.command().add("-" + option + "=" + number));
    server = new Server(command, folder, port);
    Fixtures.sh(
        folder,
        "echo s3.bucket.create -name data | \"$1\" shell -master=127.0.0.1:$2 -filer=127.0.0.1:$3",
        weed,
        ports.get("master.port") + "." + ports.get("master.port.grpc"),
        ports.get("filer.port") + "." + ports.get("filer.port.grpc"));
  }

  /** With these the connector asks nobody else for a region or for credentials. */
  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", "access",
        "fs.s3a.secret.key", "hush");
  }

  @Override
  public void close() throws InterruptedException {
    server.close();
  }
}
