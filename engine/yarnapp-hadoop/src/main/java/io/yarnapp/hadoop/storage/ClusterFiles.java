package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.files.Archives;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.internal.FileNames;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * One user's clients of the cluster's file systems. Hadoop's shared ones belong to the caller, who
 * may close them or need them to stay open.
 */
public final class ClusterFiles implements SpecFiles.Remote, AutoCloseable {
  private final Configuration conf;
  private final UserGroupInformation user;
  private final Map<String, FileSystem> clients = new HashMap<>();

  ClusterFiles(Configuration conf, UserGroupInformation user) {
    this.user = user;
    this.conf = ClientTuning.patient(conf);
    // A reader would otherwise wait 15 minutes for a DataNode whose host has gone.
    this.conf.setInt("ipc.client.connect.max.retries.on.timeouts", 1);
    if (ClusterConf.isSecure(conf)) {
      // Clients of one context share a KMS client, and with it the cookie of whoever came first.
      UserGroupInformation caller = user.getRealUser() != null ? user.getRealUser() : user;
      this.conf.set("dfs.client.context", "yarnapp-" + caller.getUserName());
    }
  }

  /** Returns the status of a file, given its location behind any mount table. */
  public FileStatus status(String location) throws IOException {
    Path path = new Path(location);
    return client(path).getFileStatus(path);
  }

  @Override
  public List<String> jars(String location) throws IOException {
    Path pattern = new Path(location);
    FileSystem at = view(pattern);
    FileStatus[] matches = at.exists(pattern) ? at.listStatus(pattern) : at.globStatus(pattern);
    List<String> jars = new ArrayList<>();
    for (FileStatus is :
        new TreeSet<>(Arrays.asList(matches == null ? new FileStatus[0] : matches))) {
      if (is.isFile() && Archives.suffix(is.getPath().getName()).equals(".jar")) {
        jars.add(behindMount(is.getPath()).toString());
      }
    }
    return jars;
  }

  @Override
  public List<String> files(String location) throws IOException {
    List<String> found = new ArrayList<>();
    for (FileStatus is : namedOrMatching(new Path(location))) {
      // S3AFileStatus dates a folder to the moment of asking, so YARN would always find it changed.
      if (is.isDirectory() && "s3a".equals(is.getPath().toUri().getScheme())) {
        throw new Refusal("YARN cannot fetch a folder from S3; ship an archive of it: " + location);
      }
      found.add(behindMount(is.getPath()).toString());
    }
    return found;
  }

  private FileStatus[] namedOrMatching(Path path) throws IOException {
    try {
      return new FileStatus[] {view(path).getFileStatus(path)};
    } catch (FileNotFoundException e) {
      return Optional.ofNullable(view(path).globStatus(path)).orElse(new FileStatus[0]);
    }
  }

  @Override
  public InputStream open(String location) throws IOException {
    Path path = new Path(location);
    return HadoopUsers.as(user, conf, () -> client(path).open(path));
  }

  @Override
  public boolean provides(String entry) {
    return HadoopJars.areOnNodes(FileNames.last(entry));
  }

  /**
   * Returns where a full path really is, or would be. Nodes may lack the client's mount table, or
   * have another.
   */
  public Path behindMount(Path path) throws IOException {
    FileSystem view = view(path);
    if (!MountTables.isOne(view.getClass())) {
      return path;
    }
    return view.exists(path)
        ? view.resolvePath(path)
        : new Path(behindMount(path.getParent()), path.getName());
  }

  /** Copies a file or a folder to this machine. */
  public void fetch(String location, java.nio.file.Path target) throws IOException {
    Path path = new Path(location);
    HadoopUsers.as(user, () -> FileUtil.copy(client(path), path, target.toFile(), false, conf));
  }

  /** Refuses a file system that Hadoop does not know or that does not answer. */
  public void reach(String uri) {
    try {
      view(new Path(uri)).exists(new Path("/"));
    } catch (IOException e) {
      throw new Refusal("cannot reach the file system " + uri + ": " + Texts.cause(e), e);
    }
  }

  /** Returns the client for a location as users write it, which may be a mount table's. */
  public FileSystem view(Path path) throws IOException {
    return cached(uriOf(path), Collections.emptyMap());
  }

  /** Returns the client for a location that is {@link #behindMount} already. */
  public FileSystem client(Path path) throws IOException {
    URI uri = uriOf(path);
    return cached(uri, MountTables.bypass(conf, uri.getScheme()));
  }

  private URI uriOf(Path path) {
    return path.toUri().getScheme() == null ? FileSystem.getDefaultUri(conf) : path.toUri();
  }

  private synchronized FileSystem cached(URI uri, Map<String, String> overrides)
      throws IOException {
    String key = uri.getScheme() + ":" + uri.getAuthority() + overrides;
    FileSystem client = clients.get(key);
    if (client == null) {
      client = HadoopUsers.as(user, conf, () -> connect(uri, overrides));
      clients.put(key, client);
    }
    return client;
  }

  private FileSystem connect(URI uri, Map<String, String> overrides) throws IOException {
    if (!"hdfs".equals(uri.getScheme()) || conf.get("fs.hdfs.impl") != null) {
      Configuration own = new Configuration(conf);
      overrides.forEach(own::set);
      return FileSystem.newInstance(uri, own);
    }
    // To find this class, Hadoop would create one of every file system on the class path.
    FileSystem hdfs = new DistributedFileSystem();
    hdfs.initialize(uri.getAuthority() == null ? withDefaultAuthority(uri) : uri, conf);
    return hdfs;
  }

  private URI withDefaultAuthority(URI uri) {
    URI usual = FileSystem.getDefaultUri(conf);
    return uri.getScheme().equals(usual.getScheme()) ? usual : uri;
  }

  @Override
  public synchronized void close() {
    org.apache.hadoop.io.IOUtils.closeStreams(clients.values().toArray(new Closeable[0]));
    clients.clear();
  }
}
