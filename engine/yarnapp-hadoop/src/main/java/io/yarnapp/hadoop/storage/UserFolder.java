package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.nio.file.Paths;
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

/** A user's yarnapp folder. */
public final class UserFolder implements AutoCloseable {
  public final Path root;
  public final FileSystem fs;
  public final Store store;

  public final ClusterFiles files;
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();

  /** Opens the folder that the setting {@code yarnapp.root} names, else the default one. */
  public static UserFolder ofClient(Configuration conf) throws IOException {
    return new UserFolder(conf, false);
  }

  /** Opens the folder that the launcher has named. A node may run containers as any Unix user. */
  public static UserFolder ofContainer(Configuration conf) throws IOException {
    return new UserFolder(conf, true);
  }

  private UserFolder(Configuration conf, boolean inContainer) throws IOException {
    files = new ClusterFiles(conf);
    String named = conf.getTrimmed(Settings.ROOT, "");
    FileSystem first = files.client(new Path(named.isEmpty() ? "/" : named));
    Path wanted =
        first.makeQualified(
            new Path(first.getHomeDirectory(), named.isEmpty() ? ".yarnapp" : named));
    root = "viewfs".equals(wanted.toUri().getScheme()) ? behindMount(first, wanted) : wanted;
    fs = files.client(root);
    if (fs instanceof DistributedFileSystem) {
      store = new HdfsStore((DistributedFileSystem) fs, root, user);
    } else if (fs instanceof LocalFileSystem) {
      java.nio.file.Path folder = Paths.get(root.toUri().getPath());
      store = inContainer ? DiskStore.checkedByClient(folder) : new DiskStore(folder);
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
  public void secure() throws IOException {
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
        if (!store.list("").stream().allMatch(item -> Folders.isOurs(item.name))) {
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

  @Override
  public void close() {
    files.close();
  }
}
