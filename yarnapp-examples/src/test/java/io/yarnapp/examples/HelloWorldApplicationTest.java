package io.yarnapp.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import org.junit.jupiter.api.Test;

/** A unit test of a program: in this JVM, so breakpoints and coverage work. */
class HelloWorldApplicationTest {
  @Test
  void greetsEachArgument() throws InterruptedException {
    try (Launcher launcher = Launcher.open("local")) {
      Run run =
          launcher.launch(AppSpec.builder(HelloWorldApplication.class).args("Ada", "微博").build());

      assertThat(run.await().results()).containsEntry("greeted", "2");
      assertThat(run.stdout()).startsWith("Hello, Ada!\nHello, 微博!\n");
    }
  }

  @Test
  void greetsTheWorldWithNoArguments() throws InterruptedException {
    try (Launcher launcher = Launcher.open("local")) {
      Run run = launcher.launch(AppSpec.builder(HelloWorldApplication.class).build());

      assertThat(run.await().succeeded()).isTrue();
      assertThat(run.stdout()).startsWith("Hello, World!\n");
    }
  }
}
