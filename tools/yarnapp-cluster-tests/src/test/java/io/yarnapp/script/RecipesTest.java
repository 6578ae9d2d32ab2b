package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.harness.CondaForge;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's recipes as they are written, with real Python, Spring Boot and Spark. */
@Tag("recipes")
class RecipesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final Pattern RECIPE = Pattern.compile("(?ms)^## ([^\n]+)\n\n```sh\n(.*?)^```");
  private static final Map<String, String> EXPECTED =
      Map.of(
          "A shell script with a secret",
              "(?s)exporting 2027-01-03 with a password of 4 characters\n.*Result +rows=42",
          "Python with its environment", "2 orders in .*/venv",
          "A Spring Boot jar", "The report for SUNDAY",
          "A Spark job", "\\A\\z",
          "Getting a file back", "reports/out/sales.csv\nnorth,7\n",
          "Last night's failure",
              "(?s)FAILED .*import/2027-01-03.*Attempt 1 +FAILED.*no input yet\nimported\n");

  private static final String CONTAINER_VARIABLE = "yarn.nodemanager.admin-env.";

  @TempDir static Path folder;

  private static FaultCluster site;
  private static Shell shell;
  private static Path spark;

  @BeforeAll
  static void prepare() throws Exception {
    spark =
        CondaForge.install("spark", "pyspark=4.1.2", "python=3.12")
            .resolve("lib/python3.12/site-packages/pyspark");
    // This Spark brings the client of Hadoop 3.4, which does not run on Java 25.
    Path jdk = CondaForge.install("spark-jdk", "openjdk=21").resolve("lib/jvm");
    Fixtures.write(
        folder.resolve("spark/spark-defaults.conf"),
        """
        spark.yarn.tags site
        spark.yarn.jars local:%1$s/jars/*
        spark.executor.instances 1
        spark.yarn.appMasterEnv.JAVA_HOME %2$s
        spark.executorEnv.JAVA_HOME %2$s
        spark.ui.enabled false
        spark.driver.bindAddress 127.0.0.1
        spark.yarn.appMasterEnv.SPARK_LOCAL_IP 127.0.0.1
        spark.executorEnv.SPARK_LOCAL_IP 127.0.0.1
        spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1
        spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1
        """
            .formatted(spark, jdk));
    Fixtures.write(
        folder.resolve("spark/spark-env.sh"),
        "export SPARK_LOCAL_IP=127.0.0.1 JAVA_HOME='" + jdk + "'\n");
    site =
        CLUSTERS.start(
            TestCluster.builder()
                .setting(CONTAINER_VARIABLE + "PATH", spark + "/bin:" + System.getenv("PATH"))
                .setting(CONTAINER_VARIABLE + "SPARK_HOME", spark.toString())
                .setting(CONTAINER_VARIABLE + "SPARK_CONF_DIR", folder + "/spark"));
    shell =
        new Shell(
            folder,
            Map.of(
                "HADOOP_CONF_DIR",
                site.cluster.confDir().toString(),
                "PATH",
                Shell.BIN + ":" + System.getenv("PATH"),
                "PIP_NO_INDEX",
                "1"));

    ProcessBuilder maven =
        new ProcessBuilder(
            "mvn",
            "-B",
            "-q",
            "-Dmaven.test.skip",
            "-f",
            "target/test-classes/spring-boot",
            "package");
    new TestProcess(maven, folder).finish().exits(0);
    Files.copy(
        Path.of("target/test-classes/spring-boot/target/app.jar"), folder.resolve("app.jar"));
    Fixtures.write(folder.resolve("requirements.txt"), "pip\n");
    Fixtures.write(folder.resolve("orders.csv"), "north,3\nsouth,4\n");
    Fixtures.write(
        folder.resolve("report.py"),
        "import sys, pip\nprint(len(sys.stdin.readlines()), 'orders in', sys.prefix)\n");
    Fixtures.write(
        folder.resolve("count.py"),
        "import pyspark\nspark = pyspark.SparkContext()\nassert spark.parallelize(range(100)).count() == 100\nspark.stop()\n");
    Fixtures.write(
        folder.resolve("endless.py"),
        "import pyspark, time\nspark = pyspark.SparkContext()\ntime.sleep(600)\n");
    shell
        .run(
            "yarnapp exec --key import/2027-01-03 sh -c \"$1\" \"$PWD/input\"; code=$?; touch input; exit $code",
            "[ -e \"$0\" ] || { echo no input yet; exit 2; }; echo imported")
        .exits(2);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  static Stream<Arguments> recipes() throws IOException {
    List<MatchResult> found =
        RECIPE.matcher(Files.readString(Path.of("../../docs/recipes.md"))).results().toList();
    assertThat(found)
        .map(recipe -> recipe.group(1))
        .containsExactlyInAnyOrderElementsOf(EXPECTED.keySet());
    return found.stream().map(recipe -> Arguments.of(recipe.group(1), recipe.group(2)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("recipes")
  void worksAsWritten(String title, String commands) throws Exception {
    assertThat(shell.run("set -e\n" + commands).exits(0).out())
        .containsPattern(EXPECTED.get(title));
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "native-am"})
  void aSpringBootJarFailsByItsRootCauseAndIsNotTakenForALibrary(String backend) throws Exception {
    assertThat(shell.run("yarnapp run --backend $1 app.jar --day=soon", backend).exits(1).err())
        .containsPattern(
            "FAILED: The program threw \\S+BeanCreationException: .*caused by \\S+DateTimeParseException: Text 'soon'");
    assertThat(
            shell
                .run("yarnapp run --backend $1 --jar app.jar com.acme.App", backend)
                .exits(125)
                .err())
        .contains("yarnapp run app.jar");
  }

  @ParameterizedTest
  @CsvSource({"mapreduce,,site", "native-am,--conf spark.yarn.tags=mine,mine"})
  void aSparkJobThatAScriptSubmitsDiesWithItsRunAndKeepsItsOwnTags(
      String backend, String option, String tag) throws Exception {
    String script =
        spark
            + "/bin/spark-submit --master yarn --deploy-mode cluster "
            + Objects.toString(option, "")
            + " endless.py";
    Run run =
        site.launcher(backend)
            .launch(
                AppSpec.command("sh")
                    .args("-c", script)
                    .file(folder.resolve("endless.py"))
                    .build());
    ApplicationReport job =
        FaultCluster.await("Spark to run")
            .pollInterval(Duration.ofMillis(500))
            .until(
                () ->
                    site.liveApplications().stream()
                        .filter(report ->
                            report.getApplicationType().equals("SPARK")
                                && report.getYarnApplicationState() == YarnApplicationState.RUNNING)
                        .findAny(),
                Optional::isPresent)
            .get();

    run.cancel();

    assertThat(run.await(FaultCluster.PATIENCE).stopped()).isTrue();
    assertThat(job.getApplicationTags()).contains(tag, "yarnapp-" + run.id());
    site.awaitQuiet();
    assertThat(
            site.cluster
                .yarnClient()
                .getApplicationReport(job.getApplicationId())
                .getYarnApplicationState())
        .isEqualTo(YarnApplicationState.KILLED);
  }
}
