package io.yarnapp.hadoop.storage;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.ContentUnavailable;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.HadoopErrors;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.internal.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.security.UserGroupInformation;

/** A store on HDFS, whose NameNode makes each rename and removal atomic. */
final class HdfsStore extends Store {

  private final DistributedFileSystem fs;
  private final Path root;

  /** In an encryption zone, HDFS's client asks for a file's key as the calling thread's user. */
  private final UserGroupInformation user;

  private final HdfsFileCreator creator;

  /** Since when each file that could not be taken over has had no DataNode. */
  private final Map<String, Long> strandedSince = new ConcurrentHashMap<>();

  HdfsStore(DistributedFileSystem fs, Path root, UserGroupInformation user) {
    this.creator = new HdfsFileCreator(fs);
    this.user = user;
    this.fs = fs;
    this.root = root;
  }

  short replicas() {
    return creator.replicas();
  }

  private <T> T asUser(PrivilegedExceptionAction<T> work) throws IOException {
    return HadoopUsers.as(user, fs.getConf(), work);
  }

  private Path at(String path) {
    return path.isEmpty() ? root : new Path(root, path);
  }

  @Override
  public String locate(String path) {
    return at(path).toString();
  }

  @Override
  public String server() {
    return "The NameNode " + fs.getUri();
  }

  @Override
  public boolean isDenial(Throwable error) {
    return error instanceof org.apache.hadoop.security.AccessControlException;
  }

  @Override
  public boolean isOverQuota(Throwable error) {
    return error instanceof QuotaExceededException;
  }

  /** In safe mode the NameNode names the step that it refused, which means nothing to a user. */
  private <T> T change(Change<T> change) throws IOException {
    try {
      return change.make();
    } catch (IOException e) {
      throw HadoopErrors.isSafeMode(e)
          ? new IOException(server() + " is in safe mode, and takes no changes", e)
          : e;
    }
  }

  @Override
  public Optional<Item> stat(String path) throws IOException {
    try {
      return Optional.of(item(fs.getFileStatus(at(path))));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<Item> list(String folder) throws IOException {
    try {
      return Arrays.stream(fs.listStatus(at(folder))).map(this::item).collect(toList());
    } catch (FileNotFoundException absent) {
      return Collections.emptyList();
    }
  }

  // Whoever can write to the folder's parent could have put a folder of forged records in its
  // place.
  private void checkOwner(FileStatus is) {
    if (!is.getOwner().equals(user.getShortUserName())) {
      throw new Refusal(
          String.format(
              "%s belongs to %s, not to %s; set %s to a folder of your own",
              is.getPath(), is.getOwner(), user.getShortUserName(), Settings.ROOT));
    }
  }

  private Item item(FileStatus is) {
    checkOwner(is);
    return new Item(
        is.getPath().getName(), is.getLen(), is.getModificationTime(), is.getAccessTime());
  }

  @Override
  public Optional<InputStream> open(String path, long offset) throws IOException {
    try {
      // Most calls poll for a file that is not there, and the NameNode logs each open that fails.
      FileStatus is = fs.getFileStatus(at(path));
      checkOwner(is);
      return Optional.of(
          asUser(() -> new HdfsInput(fs, at(path)).open(offset, Math.max(1, is.getBlockSize()))));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public long length(String path) throws IOException {
    try {
      return asUser(new HdfsInput(fs, at(path))::length);
    } catch (FileNotFoundException absent) {
      return 0;
    }
  }

  @Override
  public OutputStream write(String path) throws IOException {

    return new HdfsOutput(change(() -> asUser(() -> creator.create(path, at(path)))));
  }

  @Override
  public OutputStream append(String path) throws IOException {
    if (!fs.recoverLease(at(path))) {
      checkRecoverable(path);
      throw new IOException("HDFS is still recovering " + at(path));
    }
    strandedSince.remove(path);
    return new HdfsOutput(asUser(() -> fs.append(at(path))));
  }

  /**
   * Gives a file up when HDFS itself would count its DataNodes dead, provided that others are at
   * work.
   */
  private void checkRecoverable(String path) throws IOException {
    try {
      length(path);
    } catch (ContentUnavailable e) {
      long now = Ticker.SYSTEM.elapsed();
      if (now - strandedSince.computeIfAbsent(path, first -> now) >= dataNodeExpiry()) {
        String probe = draftBeside(path);
        replace(probe, out -> out.write(0));
        delete(probe);
        throw e;
      }
    }
  }

  /** As in {@code DatanodeManager}. */
  private long dataNodeExpiry() {
    Configuration conf = fs.getConf();
    return 2 * conf.getLong("dfs.namenode.heartbeat.recheck-interval", 300_000)
        + 10 * conf.getTimeDuration("dfs.heartbeat.interval", 3, SECONDS, MILLISECONDS);
  }

  @Override
  public void touch(String path, long time) throws IOException {
    setTimes(path, time, -1);
  }

  @Override
  public void markUsed(String path, long time) throws IOException {
    setTimes(path, -1, time);
  }

  private void setTimes(String path, long modified, long used) throws IOException {
    change(() -> {
      fs.setTimes(at(path), modified, used);
      return true;
    });
  }

  @Override
  public void makeFolder(String folder) throws IOException {
    if (!change(() -> fs.mkdirs(at(folder)))) {
      throw new IOException("Cannot create " + at(folder));
    }
  }

  @Override
  public boolean renameIfAbsent(String from, String to) throws IOException {
    return rename(from, to, Options.Rename.NONE);
  }

  private boolean rename(String from, String to, Options.Rename ifTaken) throws IOException {
    try {
      fs.rename(at(from), at(to), ifTaken);
      return true;
    } catch (FileAlreadyExistsException | FileNotFoundException lost) {
      return false;
    }
  }

  @Override
  public boolean renameReplacing(String from, String to) throws IOException {
    return rename(from, to, Options.Rename.OVERWRITE);
  }

  @Override
  public boolean delete(String path) throws IOException {
    return change(() -> fs.delete(at(path), true));
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    try {
      change(() -> fs.delete(at(folder), false));
    } catch (PathIsNotEmptyDirectoryException inUse) {
      // Somebody else's entries stay.
    }
  }

  private interface Change<T> {
    T make() throws IOException;
  }
}
