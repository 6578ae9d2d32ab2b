package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest {
  private static final Path SAMPLES = Path.of("src/test/resources/archives");

  @TempDir Path folder;

  private Path unpack(Path archive) throws IOException {
    Path target = Files.createTempDirectory(folder, "").resolve("out");
    ProgramFiles.make(
        new ShippedFile(ShippedFile.Kind.ARCHIVE, "out", archive.toString()), archive, target);
    return target;
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  /** The samples are Info-ZIP's, from {@code zip -ry} and {@code zip -ry -fz}. */
  @ParameterizedTest
  @CsvSource({"info-zip.zip,''", "info-zip-64.zip,''", "info-zip.zip,#!/bin/sh"})
  void aZipKeepsItsLinksAndModes(String sample, String inFront) throws IOException {
    Path zip = Files.writeString(folder.resolve("a.zip"), inFront);
    Files.write(zip, Files.readAllBytes(SAMPLES.resolve(sample)), StandardOpenOption.APPEND);

    Path out = unpack(zip);

    assertThat(Files.readSymbolicLink(out.resolve("bin/tool"))).hasToString("tool3");
    assertThat(out.resolve("ro/key")).hasContent("secret");
    assertThat(out.resolve("empty")).isEmptyDirectory();
    assertThat(
            List.of(
                mode(out.resolve("bin/tool3")),
                mode(out.resolve("ro")),
                mode(out.resolve("ro/key"))))
        .containsExactly("rwxr-x---", "r-xr-xr-x", "r--------");
  }

  private Path zipOf(String... names) throws IOException {
    Path zip = folder.resolve("made.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (String name : names) {
        out.putNextEntry(new ZipEntry(name));
        out.write("content".getBytes(UTF_8));
      }
    }
    return zip;
  }

  @Test
  void aZipFromWindowsHasFolders() throws IOException {
    assertThat(unpack(zipOf("conf\\app.ini")).resolve("conf/app.ini")).hasContent("content");
  }

  @Test
  void aZipWhoseMemberIsDamagedOrLiesOutsideItIsRefused() throws IOException {
    assertThatThrownBy(() -> Archives.check(zipOf("a/../../up")))
        .hasMessageContainingAll("made.zip", "a/../../up", "outside");

    Path zip = zipOf("data");
    Files.writeString(
        zip, Files.readString(zip, ISO_8859_1).replace("content", "contend"), ISO_8859_1);
    assertThatThrownBy(() -> Archives.check(zip))
        .hasMessageContainingAll("made.zip", "\"data\" is damaged");
  }

  private byte[] tar() throws IOException {
    Path tree = Files.createDirectories(folder.resolve("tree"));
    Files.writeString(tree.resolve("a"), "one ".repeat(300));
    Files.writeString(tree.resolve("b"), "two ".repeat(300));
    var bytes = new ByteArrayOutputStream();
    FolderTree walked = new FolderTree(tree);
    walked.writeTar(bytes);
    assertThat(walked.tarBytes()).isEqualTo(bytes.size());
    return bytes.toByteArray();
  }

  private void assertRefusedEverywhere(String name, byte[] bytes) throws IOException {
    Path archive = Files.write(folder.resolve(name), bytes);
    assertThatThrownBy(() -> Archives.check(archive))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(name);
    assertThatThrownBy(() -> unpack(archive)).isInstanceOf(IOException.class);
  }

  @Test
  void aTgzWithAnyByteFlippedOrCutAnywhereIsRefused() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(tar());
    }
    Random random = new Random(1);
    for (int i = 0; i < 20; i++) {
      // The header has a time and flags that nothing depends on.
      int at = 10 + random.nextInt(bytes.size() - 10);
      byte[] flipped = bytes.toByteArray();
      flipped[at] ^= (byte) 0xff;
      assertRefusedEverywhere("flipped-" + at + ".tgz", flipped);
      assertRefusedEverywhere("cut-" + at + ".tgz", Arrays.copyOf(bytes.toByteArray(), at));
    }
  }

  @Test
  void aTarThatIsCutBetweenMembersIsRefusedAndOneWithTheWrongSuffixIsNot() throws IOException {
    byte[] tar = tar();
    for (int length = 0; length <= tar.length - TarWriter.END_BYTES; length += TarWriter.BLOCK) {
      assertRefusedEverywhere("cut-" + length + ".tar", Arrays.copyOf(tar, length));
    }

    assertThat(unpack(Files.write(folder.resolve("plain.tgz"), tar)).resolve("b"))
        .content()
        .startsWith("two");
  }
}
