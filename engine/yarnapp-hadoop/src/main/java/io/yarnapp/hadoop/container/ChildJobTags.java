package io.yarnapp.hadoop.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Jvms;
import io.yarnapp.core.Texts;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Gives the jobs that a program submits the tags by which they are killed with its run. The user's
 * own tags stay.
 */
final class ChildJobTags {
  private static final List<String> SETTINGS =
      Arrays.asList(MRJobConfig.JOB_TAGS, "tez.application.tags");

  private static final String SPARK_SCRIPT = Texts.resource(ClusterConf.class, "spark-tags.sh");

  private final String tags;
  private final RunRecord run;

  ChildJobTags(RunRecord run) {
    this.run = run;
    tags = ResourceManagerClient.childTags(run);
  }

  /** For MapReduce and Tez, which read the program's site files. */
  void addToSettings(Map<String, String> values) {
    SETTINGS.forEach(name -> values.merge(name, tags, SparkTags::joined));
  }

  /** For Spark in the program's own JVM. */
  List<String> jvmOptions() {
    return Collections.singletonList(
        SparkTags.option(String.join(" ", run.spec().jvmOptions()), tags));
  }

  /**
   * For {@code spark-submit}, wherever a script finds it. Its options and files would win over any
   * default, so bash adds one as it starts Spark. The default is for a bash that is too old to show
   * its arguments by then.
   */
  void addToEnvironment(Map<String, String> variables, Path container, Path attempt)
      throws IOException {
    variables.put(SparkTags.VARIABLE, tags);
    String options = variables.getOrDefault(SparkTags.OPTIONS_VARIABLE, "");
    variables.put(
        SparkTags.OPTIONS_VARIABLE, (options + " " + SparkTags.option(options, tags)).trim());
    String command =
        String.join(
            " ",
            Texts.quoted(Jvms.OWN_LAUNCHER),
            "-XX:TieredStopAtLevel=1 -Xmx32m -XX:CompressedClassSpaceSize=16m -XX:ReservedCodeCacheSize=16m -cp",
            Texts.quoted(container.resolve(ContainerLinks.RUNTIME).toString()),
            SparkTags.class.getName());
    String script = SPARK_SCRIPT.replace("@SPARK_TAGS@", command);
    Path file = attempt.resolve("bash-env.sh");
    String users = variables.put("BASH_ENV", file.toString());
    if (users != null) {
      script += "if [[ -r " + Texts.quoted(users) + " ]]; then . " + Texts.quoted(users) + "; fi\n";
    }
    Files.write(file, script.getBytes(UTF_8));
  }
}
