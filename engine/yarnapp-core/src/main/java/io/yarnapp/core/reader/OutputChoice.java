package io.yarnapp.core.reader;

import io.yarnapp.Channel;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.record.JournalReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Which part of one stream of a run's output a caller wants. Immutable. */
public final class OutputChoice {
  private final Channel channel;
  private final long offset;
  private final @Nullable Integer attempt;
  private final @Nullable Integer lastLines;

  public OutputChoice(
      Channel channel, long offset, @Nullable Integer attempt, @Nullable Integer lastLines) {
    if (offset < 0) {
      throw new IllegalArgumentException("An offset cannot be negative: " + offset);
    }
    this.channel = channel;
    this.offset = offset;
    this.attempt = attempt;
    this.lastLines = lastLines;
  }

  /**
   * Opens it. Where it can be told without asking the store, it does not.
   *
   * @param instance null for all of them, of each of which the last lines are then taken
   * @param outcome if given, reads wait for more until it has come
   */
  public InputStream open(
      JournalReader run, @Nullable Integer instance, @Nullable Future<?> outcome)
      throws IOException {
    if (instance != null) {
      run.instances().check(instance);
    }
    if (!run.known().hasInstances()) {
      return outcome == null
          ? rangeIn(run).open()
          : OutputReader.following(run, outcome, channel, rangeIn(run).start);
    }
    if (instance == null && run.known().spec().instances() > 1) {
      if (offset > 0 || attempt != null) {
        throw new Refusal(
            "The run "
                + run.known().id()
                + " has several instances, and offsets and attempts count for each; choose one with instance() or --instance");
      }
      return InstanceOutput.ofAll(
          run, outcome, outcome == null ? one -> rangeIn(one).open() : this::openEnded);
    }
    int number = instance == null ? 0 : instance;
    if (outcome != null) {
      return InstanceOutput.following(run, outcome, number, this::openEnded);
    }
    run.read();
    return rangeIn(run.instances().open(number)).open();
  }

  private OutputReader openEnded(JournalReader instance) throws IOException {
    return OutputReader.stored(instance, channel, rangeIn(instance).start);
  }

  private OutputRange rangeIn(JournalReader journal) throws IOException {
    OutputRange range =
        (attempt == null
                ? OutputRange.all(journal, channel)
                : OutputRange.ofAttempt(journal, channel, attempt))
            .skipping(offset);
    return lastLines == null ? range : range.lastLines(lastLines);
  }
}
