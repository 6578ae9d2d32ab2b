package io.yarnapp.core.dispatch;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a platform does for pools. Methods fail as a {@link Dispatcher}'s do. */
public interface PoolPlatform {
  /**
   * Returns false if the launcher's own backend has no pools, so that it only looks after those of
   * another.
   */
  boolean takesNewRuns();

  /** As {@link Dispatcher#check} for a run that goes to a pool, in as few calls as can be. */
  void check(AppSpec run) throws IOException;

  /** Returns the file systems for which a run's pool must have been given tokens. */
  Set<String> fileSystemsOf(AppSpec run);

  /** Returns the services for which a run's pool must have been given tokens. */
  default Set<String> tokensOf(AppSpec run) {
    return Collections.emptySet();
  }

  /**
   * Returns a short name for the code and the settings that a pool would get now. It makes no call.
   *
   * @param resubmitted the run that needs the pool, if it exists and so has its own settings
   */
  String edition(@Nullable RunRecord resubmitted) throws IOException;

  /**
   * Refuses a pool that the platform cannot have, takes an application id and stages the pool's own
   * files.
   */
  Submission prepare(AppSpec pool, @Nullable RunRecord resubmitted) throws IOException;

  /** As {@link Dispatcher#submit}. */
  void submit(PoolDefinition pool, AppSpec given) throws IOException, InterruptedException;

  /** Returns what an application's containers hold. */
  Size memoryOf(String application) throws IOException;

  /**
   * Returns a host of the platform, whose route says at which address to listen for hints; nothing
   * if there are to be none.
   */
  Optional<String> hintRoute();
}
