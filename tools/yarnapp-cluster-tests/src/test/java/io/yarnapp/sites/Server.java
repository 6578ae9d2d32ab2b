package io.yarnapp.sites;

import io.yarnapp.hadoop.ConfXml;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A server beside the cluster, on loopback. It ends when it is closed, or when this JVM does. */
public final class Server implements AutoCloseable {
  private static final String UNTIL_INPUT_ENDS =
      "setpriv --pdeathsig KILL \"$@\" & read <&0 & wait -n";

  private final TestProcess process;

  /** Starts it with its log in a folder, and waits until it listens on the port. */
  Server(ProcessBuilder command, Path folder, int port) throws Exception {
    command.command().addAll(0, List.of("bash", "-c", UNTIL_INPUT_ENDS, "bash"));
    process = new TestProcess(command.directory(folder.toFile()), folder);
    process.awaitWhileAlive(() -> listens(port));
  }

  /** Describes one of Hadoop's servers, which reads its own files and then the cluster's. */
  static ProcessBuilder ofHadoop(
      Class<?> main, Path folder, TestCluster cluster, String... options) {
    ProcessBuilder java = TestProcess.java(main);
    java.command().addAll(1, List.of(options));
    java.command()
        .addAll(
            1,
            List.of(
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Djava.security.krb5.conf=" + cluster.krb5Conf().orElseThrow(),
                "-Djava.io.tmpdir=" + folder,
                "-Dlog4j.configuration=" + cluster.confDir().resolve("log4j.properties").toUri()));
    java.environment()
        .merge(
            "CLASSPATH", folder + ":" + cluster.confDir(), (jars, folders) -> folders + ":" + jars);
    return java;
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path writeSettings(Path file, Map<String, String> settings) throws IOException {
    return Files.write(file, ConfXml.of(settings, Set.of()));
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() throws InterruptedException {
    process.close();
  }
}
