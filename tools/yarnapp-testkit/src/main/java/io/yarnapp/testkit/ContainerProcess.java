package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ContainerId;

/** The processes of one running container, as the operating system sees them. */
public final class ContainerProcess {
  private final ContainerId id;
  private final long pid;

  private ContainerProcess(ContainerId id, long pid) {
    this.id = id;
    this.pid = pid;
  }

  /** The live containers whose NodeManagers keep their files under the cluster's folder. */
  static List<ContainerProcess> under(Path directory) {
    List<ContainerProcess> found = new ArrayList<>();
    for (File node : children(directory.resolve("nodes").toFile())) {
      for (File application : children(new File(node, "local/nmPrivate"))) {
        for (File container : children(application)) {
          read(container).filter(ContainerProcess::alive).ifPresent(found::add);
        }
      }
    }
    found.sort(Comparator.comparing(ContainerProcess::id));
    return found;
  }

  /** The container's id. */
  public ContainerId id() {
    return id;
  }

  /** The id of its first process. */
  public long pid() {
    return pid;
  }

  /** Whether the container's first process still exists. */
  public boolean alive() {
    if (!Files.isDirectory(Paths.get("/proc/self"))) {
      return Signals.send("0", pid);
    }
    // Also tells the container from a later process that was given the same number.
    return worksInFolder(pid);
  }

  private boolean worksInFolder(long process) {
    try {
      return Files.readSymbolicLink(Paths.get("/proc/" + process + "/cwd"))
          .toString()
          .contains(id.toString());
    } catch (IOException gone) {
      return false;
    }
  }

  /** Sends SIGKILL to all its processes. */
  public void kill() {
    signal("KILL");
  }

  /** Freezes all its processes, as a partition or a long garbage collection would. */
  public void pause() {
    signal("STOP");
  }

  /** Ends a pause. */
  public void resume() {
    signal("CONT");
  }

  @Override
  public String toString() {
    return id + " (pid " + pid + ")";
  }

  private void signal(String signal) {
    // Without setsid, as on macOS, a container has no process group of its own.
    if (alive()) {
      List<Long> inside = processesInFolder();
      if (!Signals.send(signal, -pid)) {
        Signals.send(signal, pid);
      }
      inside.forEach(process -> Signals.send(signal, process));
    }
  }

  /** A program has a process group of its own, and is known by where it works. */
  private List<Long> processesInFolder() {
    return Arrays.stream(children(new File("/proc")))
        .map(File::getName)
        .filter(name -> name.matches("\\d+"))
        .map(Long::valueOf)
        .filter(process -> process != pid && worksInFolder(process))
        .collect(toList());
  }

  private static Optional<ContainerProcess> read(File container) {
    String name = container.getName();
    try {
      String pid = new String(Files.readAllBytes(container.toPath().resolve(name + ".pid")), UTF_8);
      return Optional.of(
          new ContainerProcess(ContainerId.fromString(name), Long.parseLong(pid.trim())));
    } catch (IOException notRunning) {
      return Optional.empty();
    }
  }

  private static File[] children(File folder) {
    File[] children = folder.listFiles();
    return children == null ? new File[0] : children;
  }
}
