package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.YarnApplication;

/** A run on the {@code local} backend in a warm JVM. */
final class LocalSection {
  private LocalSection() {}

  static String measure() throws Exception {
    Samples times = new Samples("Launch to outcome on local, warm JVM", "%.1f ms");
    try (Launcher launcher = Launcher.open("local")) {
      for (int run = -100; run < 200; run++) {
        long start = System.nanoTime();
        BenchCluster.await(launcher.launch(AppSpec.builder(Hello.class).build()));
        if (run >= 0) {
          times.add("local", (System.nanoTime() - start) / 1e6);
        }
      }
    }
    return times.table();
  }

  /** Runs in this JVM. */
  static final class Hello implements YarnApplication {
    @Override
    public void execute(String... args) {
      System.out.println("Hello");
    }
  }
}
