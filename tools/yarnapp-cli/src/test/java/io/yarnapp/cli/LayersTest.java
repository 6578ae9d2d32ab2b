package io.yarnapp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.Architectures;
import io.yarnapp.core.Fields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

/** Dependencies point one way: backend, hadoop, core, api. */
class LayersTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.yarnapp");
  private static final String[] API = {"io.yarnapp", "io.yarnapp.spi"};

  /** Each package of a module, and those of the same module that it may use. */
  private static void holdArrows(String module, String... arrows) {
    Map<String, List<String>> allowed = new HashMap<>();
    for (String arrow : arrows) {
      List<String> packages =
          Stream.of(arrow.split(" -> | ", -1))
              .map(name -> name.equals(".") ? module : module + "." + name)
              .toList();
      allowed.put(packages.get(0), packages);
    }
    for (JavaClass type : CODE.that(JavaClass.Predicates.resideInAPackage(module + ".."))) {
      assertThat(allowed).containsKey(type.getPackageName());
      assertThat(
              type.getDirectDependenciesFromSelf().stream()
                  .map(use -> use.getTargetClass().getPackageName())
                  .filter(name -> name.startsWith(module))
                  .distinct())
          .as(type.getName())
          .isSubsetOf(allowed.get(type.getPackageName()));
    }
  }

  @Test
  void theCoresPackagesPointOneWay() {
    holdArrows(
        "io.yarnapp.core",
        ".",
        "store -> .",
        "entry -> . store",
        "record -> . store entry",
        "loss -> . entry record",
        "program -> . entry record",
        "files -> . store entry program",
        "output -> . entry record",
        "process -> . store entry record program files output",
        "supervisor -> . entry record loss program files output process",
        "dispatch -> . store entry record loss",
        "reader -> . store entry record files dispatch",
        "instances -> . store entry record loss",
        "pool -> . store entry record loss supervisor dispatch instances",
        "cleaning -> . store entry record files dispatch pool",
        "client -> . store entry record loss dispatch reader cleaning pool instances");
  }

  @Test
  void hadoopsPackagesPointOneWay() {
    holdArrows(
        "io.yarnapp.hadoop",
        "startup",
        ". -> startup",
        "storage -> .",
        "yarn -> . startup storage",
        "security -> . storage yarn",
        "client -> . startup storage yarn security",
        "container -> . startup storage yarn security",
        "doctor -> . storage yarn client");
  }

  @Test
  void theCommandLinesPackagesPointOneWay() {
    holdArrows(
        "io.yarnapp.cli",
        "console",
        "option -> console",
        "command -> console option",
        ". -> console command");
  }

  @Test
  void onlyALoginTakesTheUserFromItsThread() {
    ArchRuleDefinition.noClasses()
        .that()
        .haveNameNotMatching(".*\\.(testkit\\..*|Login|ContainerClients)")
        .should()
        .callMethod(UserGroupInformation.class, "getCurrentUser")
        .check(CODE);
  }

  @Test
  void theReaderCannotWrite() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAPackage("io.yarnapp.core.reader")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Store|Journal|InstanceJournals|AttemptFiles|Keys|Dispatcher)")
        .check(CODE);
  }

  @Test
  void onlyEntriesAndMessagesKnowTheNamesOfFields() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAnyPackage(
            "io.yarnapp.core.client",
            "io.yarnapp.core.supervisor",
            "io.yarnapp.core.loss",
            "io.yarnapp.core.reader")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Fields.class)
        .check(CODE);
  }

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    Architectures.layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy("io.yarnapp", "io.yarnapp.spi", "io.yarnapp.internal")
        .layer("core")
        .definedBy("io.yarnapp.core..")
        .layer("hadoop")
        .definedBy("io.yarnapp.hadoop..")
        .layer("mapreduce")
        .definedBy("io.yarnapp.mapreduce..")
        .layer("native-am")
        .definedBy("io.yarnapp.nativeam..")
        .layer("local")
        .definedBy("io.yarnapp.local..")
        .layer("tokens")
        .definedBy("io.yarnapp.tokens..")
        .layer("testkit")
        .definedBy("io.yarnapp.testkit..")
        .layer("examples")
        .definedBy("io.yarnapp.examples..")
        .layer("web")
        .definedBy("io.yarnapp.web..")
        .layer("cli")
        .definedBy("io.yarnapp.cli..")
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("core")
        .mayOnlyAccessLayers("api")
        .whereLayer("hadoop")
        .mayOnlyAccessLayers("core", "api")
        .whereLayer("local")
        .mayOnlyAccessLayers("core", "api")
        .whereLayer("mapreduce")
        .mayOnlyAccessLayers("hadoop", "core", "api")
        .whereLayer("native-am")
        .mayOnlyAccessLayers("hadoop", "core", "api")
        .whereLayer("tokens")
        .mayOnlyAccessLayers("hadoop", "core", "api")
        .whereLayer("testkit")
        .mayOnlyAccessLayers("api")
        .whereLayer("examples")
        .mayOnlyAccessLayers("api")
        .whereLayer("web")
        .mayOnlyAccessLayers("core", "api")
        .whereLayer("cli")
        .mayOnlyAccessLayers("web", "testkit", "hadoop", "core", "api")
        .check(CODE);
  }

  @Test
  void whatIsOnAProgramsClassPathNeedsOnlyTheJdk() {
    ArchRuleDefinition.classes()
        .that()
        .resideInAnyPackage(
            "io.yarnapp",
            "io.yarnapp.spi",
            "io.yarnapp.internal",
            "io.yarnapp.core..",
            "io.yarnapp.local")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.yarnapp..",
            "java..",
            "javax.crypto..",
            "org.jspecify..",
            "org.immutables.value",
            "com.google.auto.service")
        .check(CODE);
  }

  @Test
  void theApiStaysSmall() {
    assertThat(
            CODE.stream()
                .filter(type ->
                    List.of(API).contains(type.getPackageName())
                        && type.getModifiers().contains(JavaModifier.PUBLIC)))
        .hasSizeBetween(15, 25);
  }
}
