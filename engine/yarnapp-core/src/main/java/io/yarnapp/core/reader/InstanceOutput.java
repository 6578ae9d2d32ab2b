package io.yarnapp.core.reader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One stream of the output of a run's instances. That of one alone comes byte for byte. That of
 * several comes in whole lines, each marked with its instance: by their numbers, or for a follower
 * as they are written.
 */
public final class InstanceOutput extends BulkStream {
  private static final long POLL_MILLIS = 300;

  /** With many instances running, a follower pauses this long for each. */
  private static final long POLL_MILLIS_EACH = 20;

  private final JournalReader whole;

  /** Null unless it follows. */
  private final @Nullable Future<?> outcome;

  private final Part part;
  private final boolean marked;

  /** The instances that are wanted and have not been queued yet. */
  private final BitSet unseen = new BitSet();

  private final Deque<Source> queue = new ConcurrentLinkedDeque<>();

  /** Those that may write more, and have had their turn in this round. */
  private final Queue<Source> waiting = new ConcurrentLinkedQueue<>();

  private final byte[] chunk = new byte[1 << 16];
  private ByteBuffer ready = ByteBuffer.allocate(0);

  /** The instances that had written all before this round began. */
  private BitSet complete = new BitSet();

  private boolean lastRound;
  private boolean anyNews = true;
  private volatile boolean closed;

  private InstanceOutput(
      JournalReader whole, @Nullable Future<?> outcome, int first, int count, Part part) {
    this.whole = whole;
    this.outcome = outcome;
    this.part = part;
    marked = count > 1;
    unseen.set(first, first + count);
  }

  /** Opens a part of each instance's stream. Given an outcome, it goes on until that has come. */
  public static InputStream ofAll(JournalReader whole, @Nullable Future<?> outcome, Part part) {
    return new InstanceOutput(whole, outcome, 0, whole.known().spec().instances(), part);
  }

  /** Follows one instance until it has ended. */
  public static InputStream following(
      JournalReader whole, Future<?> outcome, int instance, Part part) {
    return new InstanceOutput(whole, outcome, instance, 1, part);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    while (length > 0 && !ready.hasRemaining()) {
      if (closed || (queue.isEmpty() && lastRound)) {
        return -1;
      }
      advance();
    }
    int count = Math.min(length, ready.remaining());
    // A caller who writes both streams to one place then splits no line.
    for (int end = count; marked && count < ready.remaining() && end > 0; end--) {
      if (ready.get(ready.position() + end - 1) == '\n') {
        count = end;
        break;
      }
    }
    ready.get(bytes, from, count);
    return count;
  }

  private void advance() throws IOException {
    boolean patient = outcome != null && !outcome.isDone();
    try {
      if (queue.isEmpty()) {
        beginRound();
      } else {
        takeTurn(queue.element());
      }
    } catch (IOException e) {
      if (!patient || e instanceof OutputLost || e instanceof InterruptedIOException) {
        throw e;
      }
      Log.recovered("Cannot read the output for now", e);
      pause();
    }
  }

  private void beginRound() throws IOException {
    if (!anyNews) {
      pause();
    }
    anyNews = false;
    BitSet found = look();
    found.and(unseen);
    unseen.andNot(found);
    queue.addAll(waiting);
    waiting.clear();
    found.stream().forEach(number -> queue.add(new Source(number)));
    lastRound |= unseen.isEmpty() && queue.stream().allMatch(source -> complete.get(source.number));
  }

  /** Notes which instances are complete, and returns those that may have any output. */
  private BitSet look() throws IOException {
    boolean last = outcome == null || outcome.isDone();
    RunRecord run = outcome == null ? whole.read() : whole.known();
    if (last && outcome != null && !run.finished()) {
      throw OutputReader.noLongerFollowed();
    } else if (last) {
      BitSet recorded = whole.instances().recorded();
      complete.set(0, run.spec().instances());
      lastRound = true;
      return recorded;
    }
    Tally tally = whole.instances().tally();
    // A group's instances may all start again.
    complete = tally.instancesThat(state -> state.isFinal() && run.isArray());
    return tally.instancesThat(
        state -> state != RunState.PENDING && (state != RunState.CANCELLED || !run.finished()));
  }

  private void takeTurn(Source source) throws IOException {
    boolean over = complete.get(source.number);
    int count = source.read();
    anyNews |= count > 0;
    if (count > 0) {
      ready =
          marked
              ? source.lines.add(requireNonNull(source.in).attempt(), chunk, count)
              : ByteBuffer.wrap(chunk, 0, count);
    }
    if (count < 0 && over) {
      ready = source.lines.finish();
      queue.remove();
    } else if (source.lines.isWithinLine() && count < 0) {
      pause();
      look();
      lastRound = false;
    } else if (!over && !source.lines.isWithinLine()) {
      waiting.add(queue.remove());
    }
  }

  private void pause() throws InterruptedIOException {
    if (outcome != null) {
      OutputReader.pause(outcome, Math.max(POLL_MILLIS, POLL_MILLIS_EACH * waiting.size()));
    }
  }

  @Override
  public void close() throws IOException {
    closed = true;
    for (Source source : Stream.concat(queue.stream(), waiting.stream()).collect(toList())) {
      OutputReader open = source.in;
      if (open != null) {
        open.close();
      }
    }
  }

  /**
   * Opens what is wanted of one instance's stored stream. Read again after its end, it gives what
   * has been stored since.
   */
  @FunctionalInterface
  public interface Part {
    OutputReader of(JournalReader instance) throws IOException;
  }

  private final class Source {
    final int number;
    final MarkedLines lines;
    volatile @Nullable OutputReader in;

    Source(int number) {
      this.number = number;
      lines = new MarkedLines("[" + number + "] ");
    }

    int read() throws IOException {
      if (in == null) {
        in = part.of(whole.instances().open(number));
      }
      return in.read(chunk);
    }
  }
}
