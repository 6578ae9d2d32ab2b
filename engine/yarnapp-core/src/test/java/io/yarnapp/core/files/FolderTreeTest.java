package io.yarnapp.core.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTreeTest {
  @TempDir Path folder;
  private Path shipped;

  @BeforeEach
  void makeFolders() throws IOException {
    shipped = folder.toRealPath().resolve("shipped");
    Files.writeString(Files.createDirectories(shipped.resolve("sub")).resolve("own"), "own");
    Files.writeString(Files.createDirectory(folder.resolve("outside")).resolve("theirs"), "theirs");
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(shipped.resolve(name), Path.of(target));
  }

  private Path copy() throws IOException {
    Path target = folder.resolve("copy");
    ProgramFiles.make(
        new ShippedFile(ShippedFile.Kind.FILE, "copy", shipped.toString()), shipped, target);
    return target;
  }

  @Test
  void aLinkWithinTheFolderLeadsToTheCopyHoweverItIsWritten() throws IOException {
    link("sub/absolute", shipped + "/sub/own");
    link("out-and-in", "../shipped/sub/own");
    link("sub/top", shipped.toString());

    Path copy = copy().toRealPath();

    assertThat(copy.resolve("sub/absolute").toRealPath()).isEqualTo(copy.resolve("sub/own"));
    assertThat(copy.resolve("out-and-in").toRealPath()).isEqualTo(copy.resolve("sub/own"));
    assertThat(copy.resolve("sub/top").toRealPath()).isEqualTo(copy);
  }

  @Test
  void aLinkThatLeadsOutIsFollowedAndOneToThatLinkStays() throws IOException {
    link("python3", "../outside/theirs");
    link("python", "python3");
    link("library", folder + "/outside");
    link("itself", "itself");

    Path copy = copy();

    assertThat(Files.isSymbolicLink(copy.resolve("python3"))).isFalse();
    assertThat(Files.isSymbolicLink(copy.resolve("library"))).isFalse();
    assertThat(Files.readSymbolicLink(copy.resolve("python"))).hasToString("python3");
    assertThat(Files.readSymbolicLink(copy.resolve("itself"))).hasToString("itself");
    assertThat(copy.resolve("python")).hasContent("theirs");
    assertThat(copy.resolve("library/theirs")).hasContent("theirs");
  }

  @Test
  void aLinkToAFolderAboveIsRefusedByName() throws IOException {
    link("sub/up", "../..");

    assertThatThrownBy(this::copy)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(shipped + "/sub/up");
  }

  @Test
  void aNameThatIsNoTextArrivesAsItsBytes() throws Exception {
    assertThat(
            new ProcessBuilder(
                    "sh", "-c", "n=$(printf 'a\\377?'); touch \"$n\" && ln -s \"$n\" link")
                .directory(shipped.toFile())
                .start()
                .waitFor())
        .isZero();

    Path copy = copy();

    assertThat(LocalFiles.children(copy))
        .map(Path::getFileName)
        .isEqualTo(LocalFiles.children(shipped).stream().map(Path::getFileName).toList());
    assertThat(copy.resolve("link")).isSymbolicLink().isEmptyFile();
  }
}
