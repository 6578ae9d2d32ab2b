package io.yarnapp.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the engine relies on in every store. The simulation is only as true as its store is. */
public abstract class StoreContract {
  private Store store;

  /** Returns a store whose root exists and is empty. */
  protected abstract Store newStore() throws IOException;

  @BeforeEach
  final void openStore() throws IOException {
    store = newStore();
    store.makeFolder("a/b");
  }

  private boolean create(String path, String text) throws IOException {
    return store.create(path, out -> out.write(text.getBytes(UTF_8)));
  }

  private String read(String path, long offset) throws IOException {
    return new String(LocalFiles.drain(store.open(path, offset).orElseThrow()), UTF_8);
  }

  private List<String> names(String folder) throws IOException {
    return store.list(folder).stream().map(item -> item.name).toList();
  }

  @Test
  void whatIsAbsentIsEmptyAndNoError() throws IOException {
    assertThat(store.stat("none")).isEmpty();
    assertThat(store.list("none/deeper")).isEmpty();
    assertThat(store.open("none", 0)).isEmpty();
    assertThat(store.length("none")).isZero();
    assertThat(store.delete("none")).isFalse();
    assertThat(store.renameIfAbsent("none", "a/c")).isFalse();
    assertThat(store.renameReplacing("none", "a/c")).isFalse();
    store.deleteIfEmpty("none");
    assertThat(names("")).containsExactly("a");
  }

  @Test
  void aFileIsCreatedOnceAndLeavesNoDraft() throws IOException {
    assertThat(create("a/z", "first")).isTrue();
    assertThat(create("a/z", "second")).isFalse();
    assertThat(read("a/z", 0)).isEqualTo("first");
    assertThat(names("a")).containsExactly("b", "z");
    assertThatThrownBy(() -> store.write("a/z")).isInstanceOf(IOException.class);
  }

  @Test
  void aWriteThatFailsPublishesNothing() throws IOException {
    Store.Content failing =
        out -> {
          out.write(1);
          throw new IOException("no more");
        };
    assertThatThrownBy(() -> store.create("a/b/f", failing)).hasMessage("no more");
    assertThat(names("a/b")).isEmpty();
  }

  @Test
  void nothingBringsARemovedFolderBack() throws IOException {
    create("a/f", "text");
    assertThat(store.delete("a/b")).isTrue();
    assertThatThrownBy(() -> create("a/b/f", ""))
        .isInstanceOfAny(FileNotFoundException.class, NoSuchFileException.class);
    assertThatThrownBy(() -> store.touch("a/b", 1000))
        .isInstanceOfAny(FileNotFoundException.class, NoSuchFileException.class);
    assertThat(store.renameReplacing("a/f", "a/b/f")).isFalse();
    assertThat(store.renameIfAbsent("a/f", "a/b/f")).isFalse();
    assertThat(names("a")).containsExactly("f");
  }

  @Test
  void aRenameKeepsItsTargetAndAMoveReplacesIt() throws IOException {
    create("a/one", "1");
    create("a/two", "2");
    assertThat(store.renameIfAbsent("a/one", "a/two")).isFalse();
    assertThat(read("a/two", 0)).isEqualTo("2");
    assertThat(store.renameReplacing("a/one", "a/two")).isTrue();
    assertThat(read("a/two", 0)).isEqualTo("1");
    assertThat(names("a")).containsExactly("b", "two");
  }

  @Test
  void aFolderIsRenamedWholeAndNeverIntoOneThatIsTaken() throws IOException {
    store.makeFolder("x/y");
    assertThat(store.renameIfAbsent("x", "a")).isFalse();
    assertThat(store.renameIfAbsent("x", "a/b/c")).isTrue();
    assertThat(names("a/b/c")).containsExactly("y");
    assertThat(names("")).containsExactly("a");
  }

  @Test
  void onlyAnEmptyFolderIsRemovedAsOne() throws IOException {
    store.deleteIfEmpty("a");
    assertThat(names("a")).containsExactly("b");
    store.deleteIfEmpty("a/b");
    assertThat(names("a")).isEmpty();
  }

  @Test
  void readersSeeWhatIsFlushedFromAnyOffsetAndAWriterCanGoOn() throws IOException {
    try (OutputStream out = store.write("a/out")) {
      out.write("abc".getBytes(UTF_8));
      out.flush();
      assertThat(store.length("a/out")).isEqualTo(3);
      assertThat(read("a/out", 1)).isEqualTo("bc");
      assertThat(read("a/out", 9)).isEmpty();
    }
    try (OutputStream out = store.append("a/out")) {
      out.write('d');
    }
    assertThat(read("a/out", 0)).isEqualTo("abcd");
    assertThat(store.stat("a/out").orElseThrow().size).isEqualTo(4);
  }

  @Test
  void aUseLeavesTheModificationTimeAlone() throws IOException {
    create("a/f", "");
    store.touch("a/f", 5000);
    store.markUsed("a/f", 9000);
    Store.Item item = store.stat("a/f").orElseThrow();
    assertThat(List.of(item.modified, item.used)).containsExactly(5000L, 9000L);
  }

  @Test
  void itsClockIsTheOneThatStampsItsFiles() throws IOException {
    long before = store.now("a");
    create("a/f", "text");
    assertThat(store.stat("a/f").orElseThrow().modified).isBetween(before, store.now("a"));
    assertThat(names("a")).containsExactly("b", "f");
  }

  @Test
  void ofRacersForAFileOrForAFolderOneWins() throws Exception {
    store.makeFolder("a/b/old");
    assertThat(winners(racer -> create("a/f", "racer " + racer)))
        .containsExactly(Integer.valueOf(read("a/f", 6)));
    assertThat(winners(racer -> store.renameIfAbsent("a/b/old", "a/b/" + racer)))
        .containsExactly(Integer.valueOf(names("a/b").get(0)));
  }

  private static List<Integer> winners(Race race) throws Exception {
    CyclicBarrier line = new CyclicBarrier(8);
    List<Future<Boolean>> results = new ArrayList<>();
    for (int i = 0; i < line.getParties(); i++) {
      int racer = i;
      results.add(Threads.start("racer", () -> line.await() >= 0 && race.wins(racer)));
    }
    List<Integer> winners = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i).get()) {
        winners.add(i);
      }
    }
    return winners;
  }

  private interface Race {
    boolean wins(int racer) throws IOException;
  }
}
