package io.yarnapp.hadoop.startup;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocolPB.ClientNamenodeProtocolPB;
import org.jspecify.annotations.Nullable;

/**
 * Shortens the start of the command line's JVM, and never that of a caller or a program. One thread
 * initialises Hadoop's client classes while the main thread reads the configuration.
 */
public final class ClassPreloader {
  /**
   * What the first call to HDFS needs, below {@code org.apache.hadoop}. One that this Hadoop lacks
   * is passed over.
   */
  static final List<String> CLIENT =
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

  private static final Queue<String> UNOPENED = new ConcurrentLinkedQueue<>();
  private static final Queue<JarFile> OPENED = new ConcurrentLinkedQueue<>();

  private static @Nullable Future<?> loading;
  private static boolean started;

  private ClassPreloader() {}

  public static synchronized void start() {
    started = true;
    if (Shortcut.PRELOAD.isOn()) {
      Collections.addAll(
          UNOPENED, System.getProperty("java.class.path", "").split(File.pathSeparator));
      loading = Threads.start("preload", ClassPreloader::load);
    }
  }

  /** SLF4J complains on standard error if one thread logs while another is setting it up. */
  public static void setUpLogging() {
    openJars();
    synchronized (CLIENT) {
      org.slf4j.LoggerFactory.getILoggerFactory();
    }
  }

  /**
   * Waits for the loading, and returns whether it was started. If so, Hadoop's settings for the
   * whole JVM are blank, for the caller to set. Until then the caller may use only {@link
   * Configuration}: two threads that initialise the same classes can deadlock.
   */
  public static synchronized boolean finish() throws IOException {
    if (loading != null) {
      generateProxy(ClientProtocol.class);
      try {
        Threads.join(loading);
      } catch (InterruptedException e) {
        throw Threads.interrupted("Interrupted while loading Hadoop");
      }
      loading = null;
    }
    if (!started) {
      return false;
    }
    started = false;
    ResourceHidingLoader.hideDefaultsFromThisThread();
    return true;
  }

  private static boolean load() throws IOException {
    setUpLogging();
    ResourceHidingLoader.hideDefaultsFromThisThread();

    CLIENT.forEach(ClassPreloader::initialise);

    generateProxy(ClientNamenodeProtocolPB.class);
    return true;
  }

  @SuppressWarnings("deprecation") // An instance would initialise the types in the signatures.
  private static void generateProxy(Class<?> protocol) {
    java.lang.reflect.Proxy.getProxyClass(protocol.getClassLoader(), protocol);
  }

  /**
   * SLF4J searches every jar. The class loader would open them one at a time, under a lock that
   * stops all other loading; it shares the index of a jar that is open already.
   */
  private static void openJars() {
    for (String entry; (entry = UNOPENED.poll()) != null; ) {
      try {
        if (entry.endsWith(".jar")) {
          OPENED.add(new JarFile(entry));
        }
      } catch (IOException e) {
        Log.recovered("Cannot open " + entry, e);
      }
    }
  }

  private static void initialise(String name) {
    try {
      Class.forName("org.apache.hadoop." + name);
    } catch (ClassNotFoundException e) {
      Log.recovered("Cannot preload " + name, e);
    }
  }
}
