package io.yarnapp.hadoop.yarn;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.storage.UserFolder;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.util.FSDownload;

/**
 * The names under which YARN puts a run's files in a container. YARN writes them into a shell
 * script and links a source only once, so they are numbers; the supervisor adds the user's names.
 */
public final class ContainerLinks {
  /** The link to yarnapp's own classes. MapReduce puts each top-level jar on its class path. */
  public static final String RUNTIME = "yarnapp.jar";

  /** The link to the launcher's Hadoop configuration. */
  public static final String SITE = ClusterConf.SHIPPED_FILE;

  /** The link to the script that starts yarnapp's own JVMs. */
  public static final String JAVA = "yarnapp-java.sh";

  private final Workload run;
  private final Map<String, ShippedFile> programFiles = new LinkedHashMap<>();
  private final Map<String, String> byLocation = new HashMap<>();

  public ContainerLinks(Workload run) {
    this.run = run;
    for (ShippedFile shipped : run.shippedFiles()) {
      String link =
          byLocation.computeIfAbsent(shipped.location, unseen -> "shipped-" + programFiles.size());
      programFiles.putIfAbsent(link, shipped);
    }
  }

  public String of(ShippedFile shipped) {
    return requireNonNull(byLocation.get(shipped.location));
  }

  /** Returns what YARN must fetch for a container with a supervisor, or with a master alone. */
  public Map<String, LocalResource> resources(UserFolder home, boolean withProgram)
      throws IOException {
    Map<String, ShippedFile> files = new LinkedHashMap<>();
    run.submission().engine.forEach(file -> files.put(file.name, file));
    if (withProgram) {
      files.putAll(programFiles);
    }
    Map<String, LocalResource> resources = new LinkedHashMap<>();
    for (Map.Entry<String, ShippedFile> file : files.entrySet()) {
      FileStatus is = home.files.status(file.getValue().location);
      // The supervisor unpacks the program's archives, since each run gets its own copy.
      boolean framework =
          file.getValue().kind == ShippedFile.Kind.ARCHIVE
              && !programFiles.containsKey(file.getKey());
      resources.put(
          file.getKey(),
          LocalResource.newInstance(
              org.apache.hadoop.yarn.api.records.URL.fromPath(is.getPath()),
              framework ? LocalResourceType.ARCHIVE : LocalResourceType.FILE,
              // Nodes keep a private file for the user's next run, and from other users.
              framework && isPublic(home, is)
                  ? LocalResourceVisibility.PUBLIC
                  : LocalResourceVisibility.PRIVATE,
              is.getLen(),
              is.getModificationTime()));
    }
    return resources;
  }

  /** By MapReduce's rule, so that a node keeps one copy for all jobs and runs. */
  private static boolean isPublic(UserFolder home, FileStatus is) throws IOException {
    return !is.isEncrypted()
        && FSDownload.isPublic(home.files.client(is.getPath()), is.getPath(), is, null);
  }
}
