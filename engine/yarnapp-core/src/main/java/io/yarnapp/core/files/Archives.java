package io.yarnapp.core.files;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Checks and unpacks zip, jar, tar, tar.gz and tgz files. Each goes through a plain tar. */
public final class Archives {
  private static final Pattern SUFFIX = Pattern.compile("(?i)\\.(zip|jar|tar|tar\\.gz|tgz)$");

  private Archives() {}

  /** Returns the suffix that makes a file an archive, in lower case; empty if it has none. */
  public static String suffix(String location) {
    Matcher suffix = SUFFIX.matcher(location);
    return suffix.find() ? suffix.group().toLowerCase(Locale.ROOT) : "";
  }

  /** Reads an archive through, and refuses one that is not whole. */
  static void check(Path archive) throws IOException {
    try {
      if (isZip(archive)) {
        writePlainTar(archive, LocalFiles.NOWHERE);
      } else {
        TarCommand.test(out -> writePlainTar(archive, out));
      }
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw new Refusal("the archive " + archive + " cannot be unpacked: " + Texts.cause(e), e);
    }
  }

  /** Unpacks an archive into a folder that exists. */
  static void unpack(Path archive, Path folder) throws IOException {
    if (isCompressed(archive)) {
      TarCommand.extract(out -> writePlainTar(archive, out), folder);
      return;
    }
    try (InputStream in = new FileInputStream(archive.toFile())) {
      long blocks = Files.size(archive) / TarWriter.BLOCK;
      if (in.skip(Math.max(0, blocks - 1) * TarWriter.BLOCK) >= 0) {
        copyToEndMark(in, LocalFiles.NOWHERE);
      }
    }
    TarCommand.extract(archive, folder);
  }

  /** Returns whether {@link #writePlainTar} gives other bytes than the archive's own. */
  public static boolean isCompressed(Path archive) throws IOException {
    return isZip(archive) || isGzip(archive);
  }

  /** Writes the tar that leaves the same files as the archive, and throws if that is not whole. */
  public static void writePlainTar(Path archive, OutputStream out) throws IOException {
    if (isZip(archive)) {
      ZipAsTar.write(archive, out);
      return;
    }
    try (InputStream file = new FileInputStream(archive.toFile());
        InputStream in = isGzip(archive) ? new GZIPInputStream(file, 1 << 16) : file) {
      copyToEndMark(in, out);
    } catch (EOFException e) {
      throw new IOException("it is cut short", e);
    }
  }

  private static boolean isZip(Path archive) {
    return suffix(archive.toString()).matches("\\.(zip|jar)");
  }

  /** Goes by the content, as tar does: a download may be unzipped on its way and keep its name. */
  private static boolean isGzip(Path archive) throws IOException {
    try (InputStream in = new FileInputStream(archive.toFile())) {
      return (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    }
  }

  /** A tar ends in zeros. The command takes one that is cut between members for a whole one. */
  private static void copyToEndMark(InputStream in, OutputStream out) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long lastZeros = 0;
    for (int count; (count = in.read(buffer)) >= 0; ) {
      out.write(buffer, 0, count);
      int zeros = 0;
      while (zeros < Math.min(count, TarWriter.BLOCK) && buffer[count - 1 - zeros] == 0) {
        zeros++;
      }
      lastZeros = zeros == count ? lastZeros + zeros : zeros;
    }
    if (lastZeros < TarWriter.BLOCK) {
      throw new IOException("it is cut short, or is no tar file");
    }
  }
}
