package io.yarnapp.hadoop.yarn;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.HadoopUsers;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationClientProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationAttemptReportRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationReportRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationsRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetClusterMetricsRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetClusterNodesRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetQueueInfoRequest;
import org.apache.hadoop.yarn.api.protocolrecords.KillApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * The ResourceManager's client protocol, one try a call. {@code YarnClient} would poll slowly, call
 * the timeline service, and submit again by itself when a restarted server has lost an application.
 */
public final class ResourceManagerClient implements AutoCloseable {
  /** The tag by which one call finds all of a user's live runs. */
  public static final String TAG = "yarnapp";

  private static final EnumSet<YarnApplicationState> ARRIVING =
      EnumSet.of(
          YarnApplicationState.NEW,
          YarnApplicationState.NEW_SAVING,
          YarnApplicationState.SUBMITTED);
  private static final EnumSet<YarnApplicationState> LIVE =
      EnumSet.complementOf(
          EnumSet.of(
              YarnApplicationState.FINISHED,
              YarnApplicationState.FAILED,
              YarnApplicationState.KILLED));
  private static final long ARRIVAL_MILLIS = 30_000;

  private final Configuration conf;
  private final UserGroupInformation user;
  private @Nullable ApplicationClientProtocol proxy;

  public ResourceManagerClient(Configuration conf, UserGroupInformation user) {
    this.conf = conf;
    this.user = user;
  }

  /** Makes a call. The server's own no becomes a {@link Refusal}. */
  public <T> T call(Call<T> call) throws IOException {
    try {
      return call.on(proxy());
    } catch (YarnException | org.apache.hadoop.security.AccessControlException e) {
      throw new Refusal(Texts.cause(e).replaceFirst("^([a-z.]+\\.\\w+Exception: )+", ""), e);
    } catch (IOException e) {
      throw new IOException("The ResourceManager is unreachable: " + Texts.cause(e), e);
    }
  }

  private synchronized ApplicationClientProtocol proxy() throws IOException {
    if (proxy == null) {
      proxy =
          HadoopUsers.as(
              user,
              () ->
                  ClientRMProxy.createRMProxy(
                      ClientTuning.impatient(conf), ApplicationClientProtocol.class));
    }
    return proxy;
  }

  /** Sends a submission, and waits until the scheduler has accepted or rejected it. */
  public void submit(ApplicationSubmissionContext application)
      throws IOException, InterruptedException {
    call(rm -> rm.submitApplication(SubmitApplicationRequest.newInstance(application)));
    long deadline = Ticker.SYSTEM.elapsed() + ARRIVAL_MILLIS;
    for (long pause = 5; Ticker.SYSTEM.elapsed() < deadline; pause = Math.min(200, pause * 2)) {
      ApplicationReport report =
          find(application.getApplicationId())
              .orElseThrow(() -> new IOException("The ResourceManager lost the submission"));
      ApplicationAttemptId attempt = report.getCurrentApplicationAttemptId();
      if (report.getYarnApplicationState() == YarnApplicationState.FAILED
          && (attempt == null || attempt.getAttemptId() < 1)) {
        throw new Refusal("YARN rejected it: " + YarnDiagnostics.summary(report.getDiagnostics()));
      }
      if (!ARRIVING.contains(report.getYarnApplicationState())) {
        return;
      }
      Thread.sleep(pause);
    }
    throw new IOException("The ResourceManager has not accepted the submission yet");
  }

  public Optional<ApplicationReport> find(ApplicationId id) throws IOException {
    return call(rm -> {
      try {
        return Optional.of(
            rm.getApplicationReport(GetApplicationReportRequest.newInstance(id))
                .getApplicationReport());
      } catch (ApplicationNotFoundException unknown) {
        return Optional.empty();
      }
    });
  }

  /** Returns this user's live applications that have a tag. Anybody may set any tag. */
  public List<ApplicationReport> live(String tag) throws IOException {
    return live(tag, Collections.singleton(user.getShortUserName()));
  }

  /**
   * As the other form, for several users. YARN blanks or leaves out those that this user may not
   * see.
   */
  public List<ApplicationReport> live(String tag, Set<String> owners) throws IOException {
    GetApplicationsRequest request = GetApplicationsRequest.newInstance(EnumSet.copyOf(LIVE));
    request.setApplicationTags(Collections.singleton(tag));
    request.setUsers(owners);
    return call(rm -> rm.getApplications(request).getApplicationList());
  }

  public int nodeCount() throws IOException {
    return call(rm ->
        rm.getClusterMetrics(GetClusterMetricsRequest.newInstance())
            .getClusterMetrics()
            .getNumNodeManagers());
  }

  public List<NodeReport> runningNodes() throws IOException {
    GetClusterNodesRequest request =
        GetClusterNodesRequest.newInstance(EnumSet.of(NodeState.RUNNING));
    return call(rm -> rm.getClusterNodes(request).getNodeReports());
  }

  /** Returns nothing for a queue that does not exist, which the scheduler may yet create. */
  public Optional<QueueInfo> queue(String name) throws IOException {
    return call(rm ->
        Optional.ofNullable(
            rm.getQueueInfo(GetQueueInfoRequest.newInstance(name, false, false, false))
                .getQueueInfo()));
  }

  public void kill(ApplicationId id, String reason) throws IOException {
    KillApplicationRequest request = KillApplicationRequest.newInstance(id);
    request.setDiagnostics(reason);
    call(rm -> {
      try {
        return rm.forceKillApplication(request).getIsKillCompleted();
      } catch (ApplicationNotFoundException gone) {
        return true;
      }
    });
  }

  /** Returns the tags of the jobs that a run's program submits in its latest attempt. */
  public static String childTags(RunRecord run) {
    return runTag(run) + "," + attemptTagPrefix(run) + run.claims().size();
  }

  private static String runTag(RunRecord run) {
    return TAG + "-" + run.id();
  }

  private static String attemptTagPrefix(RunRecord run) {
    return runTag(run) + "-";
  }

  /** The caller may be so slow that the next attempt has begun, and has jobs of its own. */
  private static boolean isOfLaterAttempt(ApplicationReport child, RunRecord run, Claim attempt) {
    return child.getApplicationTags().stream()
        .filter(tag -> tag.startsWith(attemptTagPrefix(run)))
        .map(tag -> tag.substring(attemptTagPrefix(run).length()))
        .anyMatch(
            number -> number.matches("\\d{1,9}") && Integer.parseInt(number) > attempt.attempt);
  }

  /**
   * Returns whether any job is live that a run's program, or one of its instances, has submitted.
   */
  public boolean hasLiveChildren(RunRecord run) throws IOException {
    GetApplicationsRequest request = GetApplicationsRequest.newInstance(EnumSet.copyOf(LIVE));
    request.setUsers(Collections.singleton(user.getShortUserName()));
    return call(rm -> rm.getApplications(request).getApplicationList()).stream()
        .flatMap(report -> report.getApplicationTags().stream())
        .anyMatch(tag -> tag.startsWith(runTag(run)));
  }

  /** Kills the jobs of a run's program up to an attempt, as far as the ResourceManager answers. */
  public void killChildren(RunRecord run, Claim attempt) {
    try {
      for (ApplicationReport child : live(runTag(run))) {
        if (!isOfLaterAttempt(child, run, attempt)) {
          kill(
              child.getApplicationId(),
              "The run " + run.id() + " that submitted it has been stopped");
        }
      }
    } catch (IOException | Refusal e) {
      Log.warn("Cannot kill the jobs that the run " + run.id() + " submitted", e);
    }
  }

  /** Returns why a container of an application attempt that is over went away, if YARN knows. */
  public Optional<ContainerExit> exitOf(ContainerId container) {
    GetApplicationAttemptReportRequest request =
        GetApplicationAttemptReportRequest.newInstance(container.getApplicationAttemptId());
    try {
      ApplicationAttemptReport attempt =
          call(rm -> rm.getApplicationAttemptReport(request).getApplicationAttemptReport());
      // The master's exit status and memory say nothing of a program in another container.
      return Optional.of(
          container.equals(attempt.getAMContainerId())
              ? YarnDiagnostics.exitOf(String.valueOf(attempt.getDiagnostics()))
              : ContainerExit.lost(
                  "the attempt "
                      + attempt.getApplicationAttemptId()
                      + " of its ApplicationMaster ended"));
    } catch (IOException | Refusal e) {
      Log.recovered("Cannot learn what became of " + container, e);
      return Optional.empty();
    }
  }

  @Override
  public synchronized void close() {
    if (proxy != null) {
      RPC.stopProxy(proxy);
    }
  }

  @FunctionalInterface
  public interface Call<T> {
    T on(ApplicationClientProtocol rm) throws IOException, YarnException;
  }
}
