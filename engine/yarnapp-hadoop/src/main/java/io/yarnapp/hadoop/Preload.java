package io.yarnapp.hadoop;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocolPB.ClientNamenodeProtocolPB;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Shortens the start of a JVM that is yarnapp's own, and so never that of a caller or a program.
 * One thread initialises Hadoop's client classes while the main thread reads the configuration.
 */
public final class Preload {
  /** What the first call to HDFS needs. One that this Hadoop lacks is passed over. */
  private static final List<String> CLIENT =
      Arrays.asList(
          "fs.FileSystem",
          "security.SecurityUtil",
          "security.UserGroupInformation",
          "util.NativeCodeLoader",
          "util.Shell",
          "hdfs.DistributedFileSystem",
          "hdfs.DFSClient",
          "hdfs.client.impl.DfsClientConf",
          "hdfs.NameNodeProxiesClient",
          "ipc.ProtobufRpcEngine2",
          "ipc.Client",
          "ipc.ClientId",
          "ipc.protobuf.RpcHeaderProtos",
          "hdfs.protocolPB.PBHelperClient",
          "hdfs.protocol.datatransfer.PacketHeader",
          "util.DataChecksum",
          "net.NetUtils");

  private static @Nullable Future<?> loading;

  private Preload() {}

  public static synchronized void start() {
    loading = Threads.start("preload", Preload::load);
  }

  /** SLF4J complains on standard error if one thread logs while another is setting it up. */
  static void setUpLogging() {
    synchronized (CLIENT) {
      org.slf4j.LoggerFactory.getILoggerFactory();
    }
  }

  /**
   * If loading was started, waits for it and configures what it has left blank. Until then the
   * caller may use only {@link Configuration}: two threads that initialise the same classes can
   * deadlock.
   */
  public static synchronized void finish(Configuration conf) throws IOException {
    if (loading != null) {
      try {
        Threads.join(loading);
      } catch (InterruptedException e) {
        throw Threads.interrupted("Interrupted while loading Hadoop");
      }
      loading = null;
      hideDefaults();
      SecurityUtil.setConfiguration(conf);
      UserGroupInformation.setConfiguration(conf);
    }
  }

  private static boolean load() throws IOException {
    setUpLogging();
    hideDefaults();

    CLIENT.forEach(Preload::initialise);
    for (Class<?> protocol : Arrays.asList(ClientNamenodeProtocolPB.class, ClientProtocol.class)) {
      java.lang.reflect.Proxy.newProxyInstance(
          protocol.getClassLoader(), new Class<?>[] {protocol}, (proxy, method, args) -> method);
    }
    return true;
  }

  /**
   * Half a dozen of Hadoop's classes make a configuration of their own, and parse all the default
   * files for a key whose default they also have in their code. A configuration finds those files
   * through this thread's loader.
   */
  private static void hideDefaults() {
    Thread.currentThread()
        .setContextClassLoader(
            new ClassLoader(Preload.class.getClassLoader()) {
              @Override
              public @Nullable URL getResource(String name) {
                return name.endsWith("-default.xml") ? null : super.getResource(name);
              }
            });
  }

  private static void initialise(String name) {
    try {
      Class.forName("org.apache.hadoop." + name);
    } catch (ClassNotFoundException e) {
      Log.recovered("Cannot preload " + name, e);
    }
  }
}
