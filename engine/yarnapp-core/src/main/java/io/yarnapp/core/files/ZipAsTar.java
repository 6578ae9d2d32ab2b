package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toList;

import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Turns a zip into the tar that leaves the same files, and checks each member's sum on the way. */
final class ZipAsTar {
  private static final int MAX_LINK_BYTES = 4095;

  private ZipAsTar() {}

  static void write(Path archive, OutputStream out) throws IOException {
    // That character set takes any name.
    try (ZipFile zip = new ZipFile(archive.toFile(), ISO_8859_1)) {
      List<ZipDirectory.Member> members = ZipDirectory.of(archive);
      if (members.size() != zip.size()) {
        throw new ZipException("its directory is damaged");
      }
      // In order of name, because tar closes a read-only folder when it leaves it.
      SortedMap<String, Integer> order = new TreeMap<>();
      for (int i = 0; i < members.size(); i++) {
        order.put(members.get(i).name, i);
      }
      List<ZipEntry> entries = zip.stream().collect(toList());
      TarWriter tar = new TarWriter(out);
      for (int i : order.values()) {
        add(zip, entries.get(i), members.get(i), tar);
      }
      tar.finish();
    } catch (IllegalArgumentException e) {
      throw new IOException("a name in it is damaged", e);
    }
  }

  private static void add(ZipFile zip, ZipEntry entry, ZipDirectory.Member member, TarWriter tar)
      throws IOException {
    String shown = "\"" + RawNames.shown(member.name) + "\"";
    if (("/" + member.name + "/").contains("/../") || member.name.indexOf('\0') >= 0) {
      throw new ZipException("its member " + shown + " lies outside it");
    }
    String name = "./" + member.name;
    if (name.endsWith("/")) {
      tar.folder(name, member.mode == 0 ? 0755 : member.mode, entry.getTime());
      return;
    }
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      boolean whole = true;
      if (FileStat.isLink(member.mode) && entry.getSize() <= MAX_LINK_BYTES) {
        tar.link(name, new String(LocalFiles.drain(in), ISO_8859_1), entry.getTime());
      } else {
        whole =
            tar.file(
                name, member.mode == 0 ? 0644 : member.mode, entry.getTime(), entry.getSize(), in);
      }
      if (!whole || in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("its member " + shown + " is damaged");
      }
    }
  }
}
