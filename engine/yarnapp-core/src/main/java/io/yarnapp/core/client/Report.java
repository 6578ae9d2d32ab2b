package io.yarnapp.core.client;

import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A platform's word on an application. It is evidence; the record is the truth. */
public final class Report {
  /** Where the application stands. */
  public enum Phase {
    /** Accepted, and waiting or running. */
    LIVE,
    /** Alive, but asking for a container that the platform will never give it. */
    STUCK,
    /** Over, whether well or badly. */
    ENDED,
    /** Killed on somebody's request. */
    KILLED,
    /** Never received, or forgotten. */
    UNKNOWN,
    /** The platform did not answer, which says nothing about the application. */
    UNREACHABLE
  }

  /** How long a caller waits for the platform, when the record alone would do. */
  static final long ASKING_MILLIS = 5000;

  public final Phase phase;

  /** Why a live application is waiting, or how another ended. May be empty. */
  public final String detail;

  final @Nullable String trackingUrl;

  public Report(Phase phase, String detail, @Nullable String trackingUrl) {
    this.phase = phase;
    this.detail = detail;
    this.trackingUrl = trackingUrl;
  }

  public Report(Phase phase, String detail) {
    this(phase, detail, null);
  }

  /** Returns the answer, or that there is none in time. */
  static Report ask(Callable<Report> question) {
    try {
      return Threads.within(ASKING_MILLIS, question);
    } catch (SocketTimeoutException e) {
      return new Report(Phase.UNREACHABLE, "The ResourceManager is unreachable: " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      return unreachable(e);
    }
  }

  static Report unreachable(Exception cause) {
    return new Report(Phase.UNREACHABLE, Texts.cause(cause));
  }

  boolean gone() {
    return !alive() && phase != Phase.UNREACHABLE;
  }

  boolean alive() {
    return phase == Phase.LIVE || phase == Phase.STUCK;
  }
}
