package io.yarnapp.core.dispatch;

import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A platform's word on an application. It is evidence; the record is the truth. */
public final class DispatchReport {
  /** Where the application stands. */
  public enum Phase {
    /** Accepted, and waiting or running. */
    LIVE,
    /** Alive, but asking for a container that the platform will never give it. */
    STUCK,
    /** Over, whether well or badly. */
    ENDED,
    /** A pool that takes no more runs, through no failure of its own. */
    RETIRED,
    /**
     * Over, because its containers fail as they start, in a way that another application's would
     * too.
     */
    CANNOT_START,
    /** Killed on somebody's request. */
    KILLED,
    /** Never received, or forgotten. */
    UNKNOWN,
    /** The platform did not answer, which says nothing about the application. */
    UNREACHABLE
  }

  /** How long a caller waits for the platform, when the record alone would do. */
  public static final long ASKING_MILLIS = 5000;

  public final Phase phase;

  /**
   * Why a live application is waiting, or how another ended: one line for people, which may be
   * empty.
   */
  public final String detail;

  public final @Nullable String trackingUrl;

  public DispatchReport(Phase phase, String detail, @Nullable String trackingUrl) {
    this.phase = phase;
    this.detail = detail;
    this.trackingUrl = trackingUrl;
  }

  public DispatchReport(Phase phase, String detail) {
    this(phase, detail, null);
  }

  /**
   * Returns the answer to a question, or else what follows from the report that there is none in
   * time.
   */
  public static <T> T ask(Callable<T> question, Function<DispatchReport, T> ifUnreachable) {
    try {
      return Threads.within(ASKING_MILLIS, question);
    } catch (SocketTimeoutException e) {
      return ifUnreachable.apply(
          new DispatchReport(
              Phase.UNREACHABLE, "The ResourceManager is unreachable: " + e.getMessage()));
    } catch (IOException | RuntimeException e) {
      return ifUnreachable.apply(unreachable(e));
    }
  }

  public static DispatchReport unreachable(Exception cause) {
    return new DispatchReport(Phase.UNREACHABLE, Texts.cause(cause));
  }

  public boolean gone() {
    return !alive() && phase != Phase.UNREACHABLE;
  }

  public boolean alive() {
    return phase == Phase.LIVE || phase == Phase.STUCK;
  }
}
