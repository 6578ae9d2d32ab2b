package io.yarnapp.hadoop;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A store on HDFS, whose NameNode makes each rename and removal atomic. */
final class HdfsStore extends Store {
  private final DistributedFileSystem fs;
  private final Path root;

  HdfsStore(DistributedFileSystem fs, Path root) {
    this.fs = fs;
    this.root = root;
  }

  private Path at(String path) {
    return path.isEmpty() ? root : new Path(root, path);
  }

  @Override
  public String locate(String path) {
    return at(path).toString();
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
      return Arrays.stream(fs.listStatus(at(folder))).map(HdfsStore::item).collect(toList());
    } catch (FileNotFoundException absent) {
      return Collections.emptyList();
    }
  }

  private static Item item(FileStatus is) {
    return new Item(
        is.getPath().getName(), is.getLen(), is.getModificationTime(), is.getAccessTime());
  }

  @Override
  public Optional<InputStream> open(String path, long offset) throws IOException {
    // Most calls poll for a file that is not there, and the NameNode logs each open that fails.
    if (!stat(path).isPresent()) {
      return Optional.empty();
    }
    FSDataInputStream in;
    try {
      in = fs.open(at(path));
    } catch (FileNotFoundException removed) {
      return Optional.empty();
    }
    try {
      in.seek(Math.min(offset, visibleLength(in)));
    } catch (IOException e) {
      in.close();
      throw e;
    }
    return Optional.of(in);
  }

  @Override
  public long length(String path) throws IOException {
    // The NameNode's own figure leaves out the block that is being written.
    try (FSDataInputStream in = fs.open(at(path))) {
      return visibleLength(in);
    } catch (FileNotFoundException absent) {
      return 0;
    }
  }

  private static long visibleLength(FSDataInputStream in) {
    return ((org.apache.hadoop.hdfs.client.HdfsDataInputStream) in).getVisibleLength();
  }

  @Override
  public OutputStream write(String path) throws IOException {
    // An erasure-coded file shows nothing before it is closed.
    return new Flushing(fs.createFile(at(path)).replicate().overwrite(false).build());
  }

  @Override
  public OutputStream append(String path) throws IOException {
    if (!fs.recoverLease(at(path))) {
      throw new IOException("HDFS is still recovering " + at(path));
    }
    return new Flushing(fs.append(at(path)));
  }

  @Override
  public void touch(String path, long time) throws IOException {
    fs.setTimes(at(path), time, -1);
  }

  @Override
  public void markUsed(String path, long time) throws IOException {
    fs.setTimes(at(path), -1, time);
  }

  @Override
  public void makeFolder(String folder) throws IOException {
    if (!fs.mkdirs(at(folder))) {
      throw new IOException("Cannot create " + at(folder));
    }
  }

  @Override
  public boolean rename(String from, String to) throws IOException {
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
  public boolean move(String from, String to) throws IOException {
    return rename(from, to, Options.Rename.OVERWRITE);
  }

  @Override
  public boolean delete(String path) throws IOException {
    return fs.delete(at(path), true);
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    try {
      fs.delete(at(folder), false);
    } catch (PathIsNotEmptyDirectoryException inUse) {
      // Somebody else's entries stay.
    }
  }

  /** Makes a flush reach readers, which HDFS's own does not. */
  private static final class Flushing extends OutputStream {
    private final FSDataOutputStream out;

    Flushing(FSDataOutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int b) throws IOException {
      out.write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      out.hflush();
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
