package io.yarnapp.core.dispatch;

import io.yarnapp.AppSpec;
import io.yarnapp.core.CredentialNames;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Offers a run to some place, observes it there and withdraws it. The record names each offer in a
 * {@link Submission}. Methods are called from several threads. They throw {@link
 * io.yarnapp.core.Refusal} for a certain no, and {@link IOException} if the platform did not
 * answer; they do not retry.
 */
public interface Dispatcher extends AutoCloseable {

  /** Refuses a spec that the platform cannot honour, before anything is uploaded. */
  void check(AppSpec spec) throws IOException;

  /**
   * Takes a new application id; for a run that exists, on its own backend if that is present. Also
   * stages the supervisor's own files, for which it is called again if a cleaner has taken one.
   */
  Submission prepare(@Nullable RunRecord run) throws IOException;

  /** As {@link #prepare} for a new run, on the backend of an earlier one if that is present. */
  default Submission prepareLike(RunRecord earlier) throws IOException {
    return prepare(null);
  }

  /** Returns the queue of a spec that names none, if the platform has queues. */
  default Optional<String> defaultQueue() {
    return Optional.empty();
  }

  /**
   * Sends the journal's latest submission, and returns once the platform has accepted it.
   *
   * @param given the caller's spec, for what no record holds: its secrets and class loader
   * @throws NotSubmitted if an outage kept it from being sent
   * @throws java.io.FileNotFoundException if a staged file has gone, in which case nothing was sent
   */
  void submit(Journal journal, AppSpec given) throws IOException, InterruptedException;

  /**
   * Returns the dispatcher for the place to which a run was first submitted, if there can be more
   * than one.
   */
  default Dispatcher of(Workload run) {
    return this;
  }

  /**
   * Returns its pools, if it has any. Otherwise a spec that names one comes to {@link #check} like
   * any other.
   */
  default Optional<PoolPlatform> pools() {
    return Optional.empty();
  }

  /**
   * Returns whether {@link #submit} starts a master and workers for a run that has instances.
   * Otherwise such a spec is refused.
   */
  default boolean runsInstances() {
    return false;
  }

  /**
   * Returns false if a run ends with the launcher that has submitted it. One that only looks at an
   * array then does not carry it on.
   */
  default boolean outlivesLaunchers() {
    return true;
  }

  /** Returns which settings are credentials here. */
  default CredentialNames credentialNames() {
    return new CredentialNames("");
  }

  /**
   * Returns whether the launcher acts for another user, who must get none of this process's
   * secrets.
   */
  default boolean isProxy() {
    return false;
  }

  /** Returns the credentials that runs get from their launcher, given those in its settings. */
  default Map<String, String> credentials(Map<String, String> given) {
    return given;
  }

  /** Returns all of this user's live applications by id, in one call. */
  Map<String, DispatchReport> live() throws IOException;

  /**
   * As {@link #live}, for a launcher's round. It may be a little out of date, and need have no
   * other applications than those that are wanted.
   */
  default Map<String, DispatchReport> poll(Collection<String> wanted) throws IOException {
    return live();
  }

  /** Opens the same place for another user, with no call to it. */
  default UserPlace as(String user) throws IOException {
    throw new Refusal("this backend cannot act for other users");
  }

  /** Returns what the platform knows of one application. */
  DispatchReport report(String application) throws IOException;

  /** Returns why a claim's container went away, given the report on its application. */
  default ContainerExit exitOf(Claim claim, DispatchReport report) {
    return ContainerExit.lost(report.detail);
  }

  /** Returns the address of the platform's own page for an application, if it has such pages. */
  default Optional<String> pageOf(String application) {
    return Optional.empty();
  }

  /** Kills an application. */
  void kill(String application) throws IOException;

  /** Stops what a run's program has started on the platform up to an attempt that was lost. */
  default void stopChildren(RunRecord run, Claim attempt) {}

  /** Called first when the launcher closes, while it still follows its runs. */
  default void stopRuns() {}

  @Override
  void close();
}
