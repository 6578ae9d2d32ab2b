package io.yarnapp.core.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttemptRunnerTest {
  @TempDir Path folder;

  @Test
  void aRunOfFormat1StillFindsEveryFileExecutable() throws IOException {
    Path zip = folder.resolve("folder.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("bin/script"));
    }
    Store store = new DiskStore(folder.resolve("records"));
    String id =
        Records.launch(
                store,
                AppSpec.command("true"),
                Ticker.SYSTEM,
                new ShippedFile(ShippedFile.Kind.ARCHIVE, "p", zip.toString()))
            .known()
            .id();
    assertThat(rightsAfterPreparing(store, id)).doesNotContain(PosixFilePermission.OWNER_EXECUTE);

    Path entry = folder.resolve("records/" + RunIds.folder(id) + "/000000");
    Files.writeString(entry, Files.readString(entry).replace("#yarnapp 2", "#yarnapp 1"));

    assertThat(rightsAfterPreparing(store, id)).contains(PosixFilePermission.OWNER_EXECUTE);
  }

  private Set<PosixFilePermission> rightsAfterPreparing(Store store, String id) throws IOException {
    Place host = new Place(Files.createTempDirectory(folder, ""));
    new AttemptRunner(
            Journal.open(store, id, Ticker.SYSTEM).orElseThrow(), new TestSession("any"), host)
        .prepare(1);
    return Files.getPosixFilePermissions(host.path.resolve("work/p/bin/script"));
  }

  private record Place(Path path) implements ProgramHost {
    @Override
    public Path folder(int attempt) {
      return path;
    }

    @Override
    public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output) {
      throw new UnsupportedOperationException();
    }
  }
}
