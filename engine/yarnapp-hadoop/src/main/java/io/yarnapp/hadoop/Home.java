package io.yarnapp.hadoop;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Settings;
import io.yarnapp.core.Texts;
import io.yarnapp.core.files.Sources;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A user's yarnapp folder, with file system clients of its own: Hadoop's shared ones belong to the
 * caller, who may close them or need them to stay open.
 */
public final class Home implements Sources.Remote, AutoCloseable {
  public final Path root;
  public final FileSystem fs;
  public final Store store;

  private final Configuration conf;
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Map<String, FileSystem> clients = new HashMap<>();

  /** Opens the folder that the setting {@code yarnapp.root} names, else the default one. */
  Home(Configuration conf) throws IOException {
    this.conf = Tuning.patient(conf);
    String named = conf.getTrimmed(Settings.ROOT, "");
    FileSystem first = client(new Path(named.isEmpty() ? "/" : named));
    Path wanted =
        first.makeQualified(
            new Path(first.getHomeDirectory(), named.isEmpty() ? ".yarnapp" : named));
    root = "viewfs".equals(wanted.toUri().getScheme()) ? behindMount(first, wanted) : wanted;
    fs = client(root);
    if (fs instanceof DistributedFileSystem) {
      store = new HdfsStore((DistributedFileSystem) fs, root, user);
    } else if (fs instanceof LocalFileSystem) {
      store = new DiskStore(Paths.get(root.toUri().getPath()));
    } else {
      close();
      throw new IOException(
          "run records need the atomic steps of HDFS or a POSIX disk, which "
              + root.toUri().getScheme()
              + ": lacks; set "
              + Settings.ROOT
              + " to a folder on one of those, not "
              + root);
    }
  }

  private static Path behindMount(FileSystem view, Path path) throws IOException {
    return view.exists(path)
        ? view.resolvePath(path)
        : new Path(behindMount(view, path.getParent()), path.getName());
  }

  /** Creates the folder if it is absent, and makes sure that it is this user's alone. */
  void secure() throws IOException {
    FsPermission ownerOnly = new FsPermission((short) 0700);
    try {
      if (!fs.exists(root)) {
        fs.mkdirs(root, ownerOnly);
      }
      FileStatus is = fs.getFileStatus(root);
      if (!is.isDirectory()
          || (store instanceof HdfsStore && !is.getOwner().equals(user.getShortUserName()))) {
        throw unusable("it is not a folder that the user owns", null);
      }
      if (is.getPermission().getGroupAction() != FsAction.NONE
          || is.getPermission().getOtherAction() != FsAction.NONE) {
        // Closing a folder that holds anything else could lock other people out of their files.
        if (!store.list("").stream()
            .allMatch(item -> item.name.matches("runs|keys|live|cache|staging|upkeep"))) {
          throw unusable("others can open it, and it holds other files than yarnapp's", null);
        }
        fs.setPermission(root, ownerOnly);
      }
    } catch (org.apache.hadoop.security.AccessControlException e) {
      throw unusable("permission denied", e);
    } catch (RemoteException e) {
      throw new Refusal("the file system of " + root + " refused: " + Texts.cause(e), e);
    } catch (IOException e) {
      throw new Refusal("the file system of " + root + " is unreachable: " + Texts.cause(e), e);
    }
  }

  private Refusal unusable(String reason, @Nullable Exception cause) {
    String message =
        String.format(
            "the user %s cannot keep run records in %s (%s); have the home folder created, or set %s to another folder",
            user.getShortUserName(), root, reason, Settings.ROOT);
    return cause == null ? new Refusal(message) : new Refusal(message, cause);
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
        .filter(is -> is.isFile() && Sources.archiveSuffix(is.getPath().getName()).equals(".jar"))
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

  /** Refuses a file system that Hadoop does not know or that does not answer. */
  void reach(String uri) {
    try {
      client(new Path(uri)).exists(new Path("/"));
    } catch (IOException e) {
      throw new Refusal("cannot reach the file system " + uri + ": " + Texts.cause(e), e);
    }
  }

  synchronized FileSystem client(Path path) throws IOException {
    URI uri = path.toUri().getScheme() == null ? FileSystem.getDefaultUri(conf) : path.toUri();
    String key = uri.getScheme() + "://" + uri.getAuthority();
    FileSystem client = clients.get(key);
    if (client == null) {
      client = Users.as(user, () -> connect(uri));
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
