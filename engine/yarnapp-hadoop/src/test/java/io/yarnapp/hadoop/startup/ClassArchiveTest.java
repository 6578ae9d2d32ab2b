package io.yarnapp.hadoop.startup;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.files.ProgramClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
  @TempDir Path folder;
  private Path file;
  private Path list;

  @BeforeEach
  void name() {
    file = folder.resolve("a.jsa");
    list = folder.resolve("classes.list");
  }

  private ClassArchive archive(boolean inUse) throws IOException {
    return new ClassArchive(file, ProgramClass.holder(Test.class).toString(), inUse);
  }

  @Test
  void aNodeMakesItAtTheThirdStartFromAListThatEndsInHalfALine() throws IOException {
    Assumptions.assumeTrue(LocalFiles.hasRoomToSpare(folder), "a disk that is under 85% full");
    Files.writeString(list, "java/lang/Object\norg/junit/jupiter/api/Test\n@lambda-pr");
    archive(false).keepFrom(list);
    archive(false).keepFrom(list);
    assertThat(file).doesNotExist();

    archive(false).keepFrom(list);

    assertThat(file).isNotEmptyFile();
  }

  @Test
  void oneThatTheJvmRefusesGoesOnlyIfItsJarsHaveChanged() throws IOException {
    Files.writeString(file, "made for these jars");
    archive(false).keepFrom(list);
    assertThat(file).exists();

    Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
    archive(true).keepFrom(list);
    assertThat(file).exists();
    archive(false).keepFrom(list);
    assertThat(file).doesNotExist();
  }

  @Test
  void aFailureIsNotRepeatedAtOnce() throws IOException {
    Files.createFile(file);
    assertThat(archive(false).isDue()).isFalse();
  }
}
