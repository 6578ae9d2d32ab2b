package io.yarnapp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.Architectures;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Dependencies point one way: backend, hadoop, core, api. */
class LayersTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.yarnapp");
  private static final String[] API = {"io.yarnapp", "io.yarnapp.spi"};

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    Architectures.layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy(API)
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
        .layer("testkit")
        .definedBy("io.yarnapp.testkit..")
        .layer("examples")
        .definedBy("io.yarnapp.examples..")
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
        .whereLayer("testkit")
        .mayOnlyAccessLayers("api")
        .whereLayer("examples")
        .mayOnlyAccessLayers("api")
        .whereLayer("cli")
        .mayOnlyAccessLayers("testkit", "hadoop", "core", "api")
        .check(CODE);
  }

  @Test
  void whatIsOnAProgramsClassPathNeedsOnlyTheJdk() {
    ArchRuleDefinition.classes()
        .that()
        .resideInAnyPackage("io.yarnapp", "io.yarnapp.spi", "io.yarnapp.core..", "io.yarnapp.local")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.yarnapp..", "java..", "org.jspecify..", "com.google.auto.service")
        .check(CODE);
  }

  @Test
  void theApiStaysSmall() {
    assertThat(
            CODE.stream()
                .filter(
                    type ->
                        List.of(API).contains(type.getPackageName())
                            && type.getModifiers().contains(JavaModifier.PUBLIC)))
        .hasSizeBetween(15, 25);
  }
}
