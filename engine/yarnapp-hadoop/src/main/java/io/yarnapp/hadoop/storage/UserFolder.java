package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.internal.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** A user's yarnapp folder. */
public final class UserFolder implements AutoCloseable {
  private static final String EMPTY_FOLDER = Folders.UPKEEP + "/empty";

  public final Path root;
  public final FileSystem fs;
  public final Store store;

  public final ClusterFiles files;
  private volatile boolean singleDestination;
  public final UserGroupInformation user;

  /** Opens the folder that the setting {@code yarnapp.root} names, else the default one. */
  public static UserFolder ofClient(Configuration conf, UserGroupInformation user)
      throws IOException {
    return HadoopUsers.as(user, () -> new UserFolder(conf, user, false));
  }

  /**
   * Opens the folder that a launcher has found and checked. A node may run containers as any Unix
   * user.
   */
  public static UserFolder ofShipped(Configuration conf, UserGroupInformation user)
      throws IOException {
    return new UserFolder(conf, user, true);
  }

  private UserFolder(Configuration conf, UserGroupInformation user, boolean shipped)
      throws IOException {
    this.user = user;
    files = new ClusterFiles(conf, user);
    String named = conf.getTrimmed(Settings.ROOT, "");
    root = shipped ? new Path(named) : find(files, named);
    fs = files.client(root);
    if (fs instanceof DistributedFileSystem) {
      store = new HdfsStore((DistributedFileSystem) fs, root, user);
    } else if (fs instanceof LocalFileSystem) {
      java.nio.file.Path folder = Paths.get(root.toUri().getPath());
      store = shipped ? DiskStore.checkedByClient(folder) : new DiskStore(folder);
    } else {
      close();
      String scheme = root.toUri().getScheme();
      throw new IOException(
          (scheme.equals(FsConstants.VIEWFS_SCHEME)
                  ? "no mount of the mount table holds the folder for run records"
                  : "run records need atomic steps, which " + scheme + ": lacks")
              + "; set "
              + Settings.ROOT
              + " to a folder on HDFS or a POSIX disk, not "
              + root);
    }
  }

  private static Path find(ClusterFiles files, String named) throws IOException {
    FileSystem view = files.view(new Path(named.isEmpty() ? "/" : named));
    // ViewDistributedFileSystem without a fallback knows its home only as its working directory.
    Path home = Optional.ofNullable(view.getHomeDirectory()).orElse(view.getWorkingDirectory());
    return files.behindMount(
        view.makeQualified(new Path(home, named.isEmpty() ? ".yarnapp" : named)));
  }

  /** Returns how many replicas a file should have that a run cannot do without. */
  public short replicas() {
    return store instanceof HdfsStore ? ((HdfsStore) store).replicas() : 1;
  }

  /**
   * Returns to how many DataNodes a file of the store is being written; nothing if it is not on
   * HDFS.
   */
  public OptionalInt dataNodesOf(String path) throws IOException {
    return fs instanceof DistributedFileSystem
        ? HdfsInput.replicasOfLastBlock((DistributedFileSystem) fs, new Path(root, path))
        : OptionalInt.empty();
  }

  /** Creates the folder if it is absent, and makes sure that it is this user's alone. */
  public void secure() throws IOException {
    FsPermission ownerOnly = new FsPermission((short) 0700);
    try {
      FileStatus is = createdIfAbsent(ownerOnly);
      if (!is.isDirectory()
          || (store instanceof HdfsStore && !is.getOwner().equals(user.getShortUserName()))) {
        throw unusable("it is not a folder that the user owns", null);
      }
      if (is.getPermission().getGroupAction() != FsAction.NONE
          || is.getPermission().getOtherAction() != FsAction.NONE) {
        // Closing a folder that holds anything else could lock other people out of their files.
        if (!store.list("").stream().allMatch(item -> Folders.isOurs(item.name))) {
          throw unusable("others can open it, and it holds other files than yarnapp's", null);
        }
        fs.setPermission(root, ownerOnly);
      }
    } catch (org.apache.hadoop.security.AccessControlException e) {
      throw unusable(Texts.cause(e), e);
    } catch (RemoteException e) {
      throw new Refusal("the file system of " + root + " refused: " + Texts.cause(e), e);
    } catch (IOException e) {
      throw new Refusal("the file system of " + root + " is unreachable: " + Texts.cause(e), e);
    }
  }

  private FileStatus createdIfAbsent(FsPermission rights) throws IOException {
    try {
      return fs.getFileStatus(root);
    } catch (FileNotFoundException absent) {
      fs.mkdirs(root, rights);
      return fs.getFileStatus(root);
    }
  }

  /**
   * Refuses a folder that a router spreads over several NameNodes, each of which would let another
   * writer win the same entry. Clients cannot read its mount table, but it makes a folder on all
   * destinations and counts each copy.
   */
  public void checkSingleDestination() throws IOException {
    if (singleDestination || !(store instanceof HdfsStore)) {
      return;
    }
    store.makeFolder(EMPTY_FOLDER);
    long copies = fs.getContentSummary(new Path(root, EMPTY_FOLDER)).getDirectoryCount();
    if (copies > 1) {
      throw new Refusal(
          String.format(
              "%s is on a router mount with %s destinations (HASH_ALL, RANDOM or SPACE), where a program could start twice; set %s to a folder on a mount with one destination",
              root, copies, Settings.ROOT));
    }
    singleDestination = true;
  }

  private Refusal unusable(String reason, @Nullable Exception cause) {
    String message =
        String.format(
            "the user %s cannot keep run records in %s (%s); have the home folder created, or set %s to another folder",
            user.getShortUserName(), root, reason, Settings.ROOT);
    return cause == null ? new Refusal(message) : new Refusal(message, cause);
  }

  @Override
  public void close() {
    files.close();
  }
}
