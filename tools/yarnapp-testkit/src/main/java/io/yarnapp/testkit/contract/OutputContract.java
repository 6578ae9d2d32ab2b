package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Channel;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.testkit.contract.programs.Printer;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Output arrives byte for byte, can be followed, and is cut past its limit. */
abstract class OutputContract extends Contract {
  private static final int LIMIT = 64 << 10;
  private static final int OFFSET = 4321;

  private final ByteArrayOutputStream followed = new ByteArrayOutputStream();
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private byte[] whileRunning;
  private Run run;

  OutputContract(Subject subject) {
    super(subject);
  }

  @BeforeAll
  final void followPrinter() throws Exception {
    written.write(Printer.part(1));
    written.write(Printer.part(2));
    Stage stage = newStage();
    run = launcher.launch(spec(Printer.class, stage).outputLimit(Size.ofBytes(LIMIT)).build());
    try (InputStream live = run.follow(Channel.STDOUT, OFFSET)) {
      // The program waits after its first part, so these bytes cannot come from a finished run.
      byte[] first = new byte[Printer.part(1).length - OFFSET];
      new DataInputStream(live).readFully(first);
      followed.write(first);
      whileRunning = read(run.output(Channel.STDOUT, 0));
      stage.mark(Stage.RELEASED);
      followed.write(read(live));
    }
    awaitState(run, RunState.SUCCEEDED);
  }

  private static byte[] read(InputStream source) throws IOException {
    try (InputStream in = source) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      byte[] buffer = new byte[1000];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        all.write(buffer, 0, count);
      }
      return all.toByteArray();
    }
  }

  private byte[] writtenFrom(int offset) {
    return Arrays.copyOfRange(written.toByteArray(), offset, written.size());
  }

  @Test
  void binaryOutputArrivesUnchanged() throws IOException {
    assertThat(read(run.output(Channel.STDOUT, 0))).isEqualTo(writtenFrom(0));
  }

  @Test
  void outputSoFarCanBeReadWhileTheProgramRuns() {
    assertThat(whileRunning).isEqualTo(Printer.part(1));
  }

  @Test
  void followingGoesFromAnOffsetToTheEndOfTheRun() {
    assertThat(followed.toByteArray()).isEqualTo(writtenFrom(OFFSET));
  }

  @Test
  void finishedOutputCanBeReadFromAnyOffset() throws IOException {
    assertThat(read(run.output(Channel.STDOUT, 15_000))).isEqualTo(writtenFrom(15_000));
    assertThat(read(run.follow(Channel.STDOUT, written.size()))).isEmpty();
    assertThat(read(run.output(Channel.STDOUT, written.size() + 1L))).isEmpty();
  }

  @Test
  void pastTheLimitTheStartAndTheEndAreKeptAndTheCutIsMarked() {
    assertThat(run.stderr())
        .startsWith(Printer.FIRST_LINE)
        .containsOnlyOnce("[yarnapp cut ")
        .endsWith(Printer.LAST_LINE)
        .hasSizeBetween(LIMIT / 2, LIMIT + 200);
  }
}
