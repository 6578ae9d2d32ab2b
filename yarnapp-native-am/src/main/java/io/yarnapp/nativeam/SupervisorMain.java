package io.yarnapp.nativeam;

import io.yarnapp.hadoop.ContainerHost;
import io.yarnapp.hadoop.ContainerRun;
import java.io.IOException;

/** The main class of a program's own container. */
public final class SupervisorMain {
  private SupervisorMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    new ContainerHost(new ContainerRun(Launches.enter())).supervise();
    // Nothing is left to flush, and Hadoop's shutdown hooks would hold the container.
    Runtime.getRuntime().halt(0);
  }
}
