package io.yarnapp.hadoop.storage;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.files.Archives;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.HadoopUsers;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Map<String, FileSystem> clients = new HashMap<>();

  ClusterFiles(Configuration conf) throws IOException {
    this.conf = ClientTuning.patient(conf);
  }

  /** Returns the status of a file on any of the cluster's file systems. */
  public FileStatus status(String location) throws IOException {
    Path path = new Path(location);
    return client(path).getFileStatus(path);
  }

  @Override
  public List<String> jars(String location) throws IOException {
    Path pattern = new Path(location);
    FileSystem at = client(pattern);
    FileStatus[] matches = at.exists(pattern) ? at.listStatus(pattern) : at.globStatus(pattern);
    return Arrays.stream(matches == null ? new FileStatus[0] : matches)
        .filter(is -> is.isFile() && Archives.suffix(is.getPath().getName()).equals(".jar"))
        .map(is -> is.getPath().toString())
        .sorted()
        .collect(toList());
  }

  @Override
  public String file(String location) throws IOException {
    try {
      return status(location).getPath().toString();
    } catch (FileNotFoundException e) {
      throw new Refusal("no such file: " + location, e);
    }
  }

  /** Copies a file or a folder to this machine. */
  public void fetch(String location, java.nio.file.Path target) throws IOException {
    Path path = new Path(location);
    HadoopUsers.as(user, () -> FileUtil.copy(client(path), path, target.toFile(), false, conf));
  }

  /** Refuses a file system that Hadoop does not know or that does not answer. */
  public void reach(String uri) {
    try {
      client(new Path(uri)).exists(new Path("/"));
    } catch (IOException e) {
      throw new Refusal("cannot reach the file system " + uri + ": " + Texts.cause(e), e);
    }
  }

  public synchronized FileSystem client(Path path) throws IOException {
    URI uri = path.toUri().getScheme() == null ? FileSystem.getDefaultUri(conf) : path.toUri();
    String key = uri.getScheme() + "://" + uri.getAuthority();
    FileSystem client = clients.get(key);
    if (client == null) {
      client = HadoopUsers.as(user, () -> connect(uri));
      clients.put(key, client);
    }
    return client;
  }

  private FileSystem connect(URI uri) throws IOException {
    if (!"hdfs".equals(uri.getScheme()) || conf.get("fs.hdfs.impl") != null) {
      return FileSystem.newInstance(uri, conf);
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
