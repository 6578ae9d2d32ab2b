package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Texts;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;

/**
 * An HDFS stream that behaves as Java's others do: a flush reaches readers, and closing after an
 * error is safe.
 */
final class HdfsOutput extends OutputStream {
  private final FSDataOutputStream out;

  HdfsOutput(FSDataOutputStream out) {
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
    try {
      out.close();
    } catch (IOException e) {
      // HDFS throws a failed write's own exception again, which try-with-resources cannot suppress.
      throw new IOException(Texts.cause(e), e);
    }
  }
}
