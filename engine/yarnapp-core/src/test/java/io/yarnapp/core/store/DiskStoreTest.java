package io.yarnapp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.yarnapp.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest extends StoreContract {
  private static final int NOBODY = 65534;

  @TempDir Path folder;

  @Override
  protected Store newStore() throws IOException {
    return new DiskStore(folder);
  }

  @Test
  void whatAnotherUserHasMadeIsRefused() throws IOException {
    assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root can give a file away");
    Path forged = Files.writeString(folder.resolve("a/b/000000"), "forged");
    Files.setAttribute(forged, "unix:uid", NOBODY);
    assertThatThrownBy(() -> newStore().list("a/b"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(forged.toString(), "another user");
    assertThatThrownBy(() -> newStore().read("a/b/000000")).isInstanceOf(Refusal.class);

    Files.setAttribute(folder, "unix:uid", NOBODY);
    assertThatThrownBy(this::newStore).hasMessageContainingAll(folder.toString(), "another user");
    assertThat(DiskStore.checkedByClient(folder).read("a/b/000000")).isPresent();
  }
}
