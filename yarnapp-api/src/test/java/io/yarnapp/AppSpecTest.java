package io.yarnapp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AppSpecTest {
  private static AppSpec.Builder report() {
    return AppSpec.builder("com.acme.Report");
  }

  @Test
  void byDefaultAProgramStartsAtMostOnce() {
    AppSpec spec = report().build();

    assertThat(spec.retries()).isZero();
    assertThat(spec.restarts()).isZero();
    assertThat(spec.rerun()).isEqualTo(Rerun.NEVER);
  }

  @Test
  void isNamedAfterItsProgramUnlessGivenAName() {
    assertThat(report().build().name()).isEqualTo("Report");
    assertThat(AppSpec.command("/opt/bin/load.sh").build().name()).isEqualTo("load.sh");
    assertThat(report().name("daily").build().name()).isEqualTo("daily");
  }

  @Test
  void doesNotChangeWithItsBuilder() {
    AppSpec.Builder builder = report().args("a");
    AppSpec spec = builder.build();

    builder.args("b");
    spec.toBuilder().args("c");

    assertThat(spec.args()).containsExactly("a");
    assertThatThrownBy(() -> spec.args().add("d"))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void toBuilderKeepsEveryValue() throws Exception {
    AppSpec spec =
        AppSpec.executableJar("app.jar")
            .dependencies("driver.jar")
            .stdin(Path.of("input"))
            .collect("*.csv")
            .args("a")
            .jar("a.jar")
            .file("f")
            .archive("a.zip")
            .env("K", "v")
            .secretEnv("S", "v")
            .jvmOption("-ea")
            .setting("s", "v")
            .memory(Size.ofGibibytes(3))
            .vcores(2)
            .resource("yarn.io/gpu", 1)
            .queue("q")
            .name("n")
            .tag("t")
            .priority(3)
            .nodeLabel("l")
            .dockerImage("i")
            .placement(Placement.SEPARATE)
            .isolated(true)
            .forked(true)
            .instances(11)
            .together(true)
            .key("k")
            .rerun(Rerun.FAILED)
            .retries(4)
            .restarts(5)
            .timeout(Duration.ofSeconds(6))
            .startTimeout(Duration.ofSeconds(7))
            .gracePeriod(Duration.ofSeconds(8))
            .outputLimit(Size.ofMebibytes(9))
            .secret("s", "v")
            .javaHome("/jdk")
            .token("hive")
            .fileSystem("hdfs://backup")
            .keytab("ann", Path.of("k"))
            .viewAcl("a g")
            .modifyAcl("*")
            .build();
    AppSpec copy = spec.toBuilder().build();
    AppSpec defaults = AppSpec.command("true").build();

    for (Method accessor : AppSpec.class.getDeclaredMethods()) {
      if (accessor.getParameterCount() == 0
          && !accessor.isSynthetic()
          && !Set.of("toBuilder", "classLoader", "pool").contains(accessor.getName())) {
        assertThat(accessor.invoke(copy))
            .as(accessor.getName())
            .isEqualTo(accessor.invoke(spec))
            .isNotEqualTo(accessor.invoke(defaults));
      }
    }
  }

  @Test
  void aPoolIsKeptAndGoesWithNoKeytab() {
    AppSpec.Builder pooled = report().pool("short").build().toBuilder();

    assertThat(pooled.build().pool()).hasValue("short");
    assertThatThrownBy(() -> pooled.keytab("ann", Path.of("k")).build())
        .hasMessageContaining("takes no keytab");
  }

  @Test
  void shipsFilesUnderTheirOwnNamesOrThoseGiven() {
    AppSpec spec =
        report().file("hdfs:///etc/conf/").file("/a/x").file("/a/x").file("/b/x", "y").build();

    assertThat(spec.files())
        .isEqualTo(Map.of("conf", "hdfs:///etc/conf/", "x", "/a/x", "y", "/b/x"));
  }

  @Test
  void refusesWhatYarnCouldMisreadAndNeverShowsASecret() {
    assertThatThrownBy(() -> report().viewAcl("${user.name}")).hasMessageContaining("An ACL is");
    assertThatThrownBy(() -> report().modifyAcl("a b c")).hasMessageContaining("An ACL is");
    assertThatThrownBy(() -> report().fileSystem("backup")).hasMessageContaining("URI");
    assertThatThrownBy(() -> report().javaHome("jdk")).hasMessageContaining("absolute");
    assertThatThrownBy(() -> report().secret("swapped s3cret", "name"))
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void printsNothingConfidential() {
    AppSpec spec =
        report()
            .args("s3cret")
            .env("K", "s3cret")
            .setting("k", "s3cret")
            .secret("k", "s3cret")
            .build();

    assertThat(spec.toString()).contains("com.acme.Report").doesNotContain("s3cret");
  }

  @Test
  void instancesHaveLimitsAndTheirOptionsMustAgree() {
    assertThat(AppSpec.command("true").instances(10_000).build().parallelism()).isEqualTo(100);
    assertThat(AppSpec.command("true").instances(3).parallelism(8).build().parallelism())
        .isEqualTo(3);
    assertThat(AppSpec.command("true").instances(500).together(true).build().parallelism())
        .isEqualTo(500);
    assertThatThrownBy(() -> AppSpec.command("true").instances(10_001))
        .hasMessage("Instances must be between 1 and 10000: 10001");
    assertThatThrownBy(() -> AppSpec.command("true").parallelism(2).build())
        .hasMessageContaining("Give instances() or --instances too");
    assertThatThrownBy(
            () -> AppSpec.command("true").instances(3).parallelism(2).together(true).build())
        .hasMessageContaining("all run at once");
  }
}
