package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.fixtures.RandomTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Shipped files are the program's own, and arrive as they were or not at all. */
abstract class ShippingContract extends Contract {
  private static final String DESCRIBE =
      "describe() (export LC_ALL=C; cd \"$1\" && find . -mindepth 1 -printf '%p %y %m %l\\0' | sort -z"
          + " && find . -type f -print0 | sort -z | xargs -0r cksum); ";

  ShippingContract(Subject subject) {
    super(subject);
  }

  private String output(AppSpec.Builder spec) throws InterruptedException, TimeoutException {
    Run run = launcher.launch(spec.build());
    awaitState(run, RunState.SUCCEEDED);
    return run.stdout();
  }

  @Test
  void randomTreesArriveTheSameAsAFolderAZipAndATar() throws Exception {
    AppSpec.Builder spec =
        shell(DESCRIBE + "for tree; do describe $tree; echo ===; done", newStage());
    List<String> expected = new ArrayList<>();
    for (long seed = 1; seed <= 5; seed++) {
      Path tree = RandomTrees.fill(newFolder(), seed);
      Path tar = newFolder().resolve(seed % 2 == 0 ? "a.tar" : "a.tgz");
      Fixtures.sh(tree, "tar -caf \"$1\" .", tar.toString());
      spec.file(tree, "folder" + seed)
          .archive(RandomTrees.zip(tree, newFolder().resolve("a.zip")), "zip" + seed)
          .archive(tar, "tar" + seed)
          .args("folder" + seed, "zip" + seed, "tar" + seed);
      expected.addAll(Collections.nCopies(3, Fixtures.sh(tree, DESCRIBE + "describe .")));
    }
    spec.file(newFolder(), "empty").args("empty");
    Collections.addAll(expected, "", "");

    assertThat(output(spec).split("===\n", -1)).containsExactlyElementsOf(expected);
  }

  @Test
  void aProgramChangesOnlyItsOwnCopiesWhichLieSideBySide() throws Exception {
    Path tree = newFolder();
    Path file = Fixtures.write(tree.resolve("conf"), UUID.randomUUID() + "\n");
    AppSpec.Builder spec =
        shell(
                "set -e; cat \"$(dirname \"$(realpath twin)\")/conf\" folder/* zip/*;"
                    + " for f in conf folder/conf zip/conf; do chmod u+w $f; echo changed >>$f; done;"
                    + " echo new | tee folder/flag >zip/flag",
                newStage())
            .file(file)
            .file(file, "twin")
            .file(tree, "folder")
            .archive(Fixtures.zip(tree, newFolder().resolve("a.zip")), "zip");
    String pristine = Fixtures.sh(tree, "cat conf conf conf");

    assertThat(output(spec)).isEqualTo(pristine);
    assertThat(output(spec)).isEqualTo(pristine);
  }

  @Test
  void aChangeToAJarReachesNoLaterRun() throws Exception {
    String pristine = UUID.randomUUID().toString();
    Path jar = Fixtures.write(newFolder().resolve("a.jar"), pristine);
    AppSpec.Builder spec =
        shell("jar=${CLASSPATH%%:*}; cat $jar; chmod u+w $jar; echo junk >>$jar", newStage())
            .jar(jar);

    assertThat(output(spec)).isEqualTo(pristine);
    assertThat(output(spec)).isEqualTo(pristine);
  }

  @Test
  void whatCannotArriveWholeIsRefusedByName() throws Exception {
    Path folder = newFolder();
    Fixtures.sh(
        folder,
        "mkdir tree && seq 9999 >tree/data && tar czf - tree | head -c 100 >cut.tgz && mkfifo tree/pipe");

    assertRefused(
        launcher, shell("true", newStage()).archive(folder.resolve("cut.tgz")), "cut.tgz");
    assertRefused(launcher, shell("true", newStage()).file(folder.resolve("tree")), "tree/pipe");
  }
}
