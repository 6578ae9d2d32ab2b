package io.yarnapp.hadoop.yarn;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Jvms;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.internal.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * How yarnapp's own JVMs are started on a node. The image's and the locale's names have passed the
 * launch's checks.
 */
public final class ContainerCommands {
  /** The variable that tells a container its run. */
  public static final String RUN_VARIABLE = "YARNAPP_RUN_ID";

  static final String RUNTIME_VARIABLE = "YARN_CONTAINER_RUNTIME_TYPE";

  /**
   * What stands for {@code java} in a container's command. It needs the variables of {@link
   * #environment}.
   */
  public static final String JAVA = "exec /bin/bash " + ContainerLinks.JAVA;

  /**
   * For a JVM that mostly waits: a quick start, and reservations small enough that two JVMs fit
   * YARN's virtual memory allowance. JDK 8 skips the options that it lacks.
   */
  public static final String JVM_OPTIONS =
      "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:-UsePerfData "
          + Jvms.SMALL_COLLECTOR
          + " -XX:C1MaxInlineSize=9 -XX:CompileThresholdScaling=3"
          + " -Xms48m -Xmn24m -Xmx224m -Xss512k"
          + " -XX:CompressedClassSpaceSize=48m -XX:ReservedCodeCacheSize=32m -Dfile.encoding=UTF-8 "
          + Jvms.OPEN_JAVA_LANG;

  /**
   * Has {@code java.sh} set a variable. Under its own name it would be joined, with a colon, to any
   * value that the site gives containers; by default the NodeManager does that to {@code
   * MALLOC_ARENA_MAX}.
   */
  private static final String SET = "YARNAPP_SET_";

  private static final String MAPREDUCE_CLASS_PATH = "mapreduce.application.classpath";

  private ContainerCommands() {}

  /** Returns a variable that the NodeManager or the launcher sets in every container. */
  public static String variable(String name) {
    return requireNonNull(System.getenv(name), name);
  }

  /** Returns the variables of a container that holds the program, or a master alone. */
  public static Map<String, String> environment(
      Workload run, Configuration conf, boolean withProgram) {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put(RUN_VARIABLE, run.id());
    // In any other locale a JVM turns other scripts in names and arguments into question marks.
    variables.put(SET + "LANG", locale(conf));
    // glibc reserves 64 MiB for each arena, up to eight arenas a core.
    variables.put(SET + "MALLOC_ARENA_MAX", "2");
    variables.put(SET + SubmitterIdentity.VARIABLE, SubmitterIdentity.VALUE);
    Set<Shortcut> off = Shortcut.parse(conf.get(Settings.SHORTCUTS_OFF, ""));
    if (!off.isEmpty()) {
      variables.put(
          Shortcut.OFF_VARIABLE,
          off.stream().map(Shortcut::toString).collect(Collectors.joining(",")));
    }
    if (withProgram && run.spec().dockerImage().isPresent()) {
      variables.put(RUNTIME_VARIABLE, "docker");
      variables.put("YARN_CONTAINER_RUNTIME_DOCKER_IMAGE", run.spec().dockerImage().get());
    }
    return variables;
  }

  public static String locale(Configuration conf) {
    String named = conf.getTrimmed(Settings.LOCALE, "");
    return named.isEmpty() ? "C.UTF-8" : named;
  }

  /** Returns the settings under which MapReduce's rules give a container the node's Hadoop jars. */
  public static Map<String, String> classPathSettings(Configuration conf) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, "false");
    values.put(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, "false");
    // Those rules copy the client's own class path for a mini cluster.
    values.put(YarnConfiguration.IS_MINI_YARN_CLUSTER, "false");
    String path =
        conf.get(MAPREDUCE_CLASS_PATH, MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH);
    if (path.contains("HADOOP_MAPRED_HOME")) {
      // By default containers do not inherit that variable. One distribution holds both.
      values.put(MAPREDUCE_CLASS_PATH, path + ",$HADOOP_YARN_HOME/share/hadoop/mapreduce/*");
    }
    return values;
  }
}
