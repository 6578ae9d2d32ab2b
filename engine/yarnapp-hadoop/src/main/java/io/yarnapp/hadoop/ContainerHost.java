package io.yarnapp.hadoop;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.supervisor.ChildProcess;
import io.yarnapp.core.supervisor.Host;
import io.yarnapp.core.supervisor.KillSentinel;
import io.yarnapp.core.supervisor.ProcEntry;
import io.yarnapp.core.supervisor.Program;
import io.yarnapp.core.supervisor.ProgramOutput;
import io.yarnapp.core.supervisor.Provisions;
import io.yarnapp.core.supervisor.Supervisor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.protocolrecords.UpdateApplicationTimeoutsRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationTimeoutType;
import org.apache.hadoop.yarn.api.records.ContainerId;

/** A YARN container as a supervisor's host. */
public class ContainerHost implements Host {
  private final ContainerRun here;
  private final ResourceManager manager;
  private final KillSentinel sentinel = new KillSentinel();
  private final Path folder = Paths.get("").toAbsolutePath();
  private final NodeCache cache;
  private volatile double progress;

  public ContainerHost(ContainerRun here) throws IOException {
    this.here = here;
    manager = here.manager;
    cache = new NodeCache(folder, here.journal.known(), here.home.files);
  }

  /**
   * Runs a supervisor here. Does not return in a container that is lost or being killed: a master
   * that went on to unregister would cost the run its next attempt.
   */
  public final RunRecord supervise() throws InterruptedException {
    RunRecord run = new Supervisor(here.journal, this).run();
    while (!run.finished() && beingKilled()) {
      Thread.sleep(1000);
    }
    if (!run.finished() && stripped()) {
      Runtime.getRuntime().halt(1);
    }
    sentinel.close();
    return run;
  }

  /**
   * A NodeManager that starts without its old state removes the files of containers that live on.
   */
  @Override
  public final boolean stripped() {
    return !Files.exists(folder.resolve(Links.SITE));
  }

  /** Returns the program's latest progress. */
  public final double progress() {
    return progress;
  }

  @Override
  public final void progress(double fraction) {
    progress = fraction;
  }

  @Override
  public final String application() {
    return here.application();
  }

  @Override
  public final String container() {
    return here.container.toString();
  }

  @Override
  public final String name() {
    return ContainerRun.variable("NM_HOST");
  }

  @Override
  public final Path folder(int attempt) throws IOException {
    return LocalFiles.createPrivate(folder.resolve("attempt-" + attempt));
  }

  @Override
  public final Path shipped(Shipment shipment) throws IOException {
    return cache.get(shipment);
  }

  @Override
  public final Map<String, String> settings() {
    Map<String, String> values = new HashMap<>();
    Configuration all = ClusterConf.shipped();
    here.secrets.settings.forEach(all::set);
    for (Map.Entry<String, String> entry : all) {
      values.put(entry.getKey(), ClusterConf.resolved(all, entry.getKey(), entry.getValue()));
    }
    return values;
  }

  @Override
  public final Program start(RunRecord run, Exchange exchange, ProgramOutput output)
      throws IOException {
    ProgramHadoop hadoop = new ProgramHadoop(run, here.conf, folder, exchange.folder());

    here.tokens.writeProgramFile();
    Provisions provisions =
        new Provisions(hadoop.classPath())
            .environment(hadoop.environment())
            .secrets(here.secrets)
            .reaper(ContainerReaper.setup(folder, hadoop.hadoopJars()));
    return ChildProcess.start(
        run, exchange, output, run.keytab ? provisions.main(RefreshingMain.class) : provisions);
  }

  @Override
  public final long lastMoment() {
    return here.tokens.lastMoment();
  }

  @Override
  public final void admit(RunRecord run) throws IOException {
    if (run.spec.dockerImage().isPresent() && !insideDocker()) {
      throw new Refusal(
          "the node "
              + name()
              + " did not start the container in the Docker image \""
              + run.spec.dockerImage().get()
              + "\"; YARN's Docker runtime is not enabled there");
    }
    if (run.pendingStartTimeout().isPresent()) {
      // YARN lowers this to the queue's own maximum lifetime, if it has one.
      String never =
          org.apache.hadoop.yarn.util.Times.formatISO8601(
              System.currentTimeMillis() + Duration.ofDays(3650).toMillis());
      manager.call(
          rm ->
              rm.updateApplicationTimeouts(
                  UpdateApplicationTimeoutsRequest.newInstance(
                      ApplicationId.fromString(application()),
                      Collections.singletonMap(ApplicationTimeoutType.LIFETIME, never))));
    }
  }

  // The marker alone would pass where the NodeManager itself runs in Docker. A container of YARN's
  // has its own process namespace, which hides the executor that started it.
  private static boolean insideDocker() {
    return (new File("/.dockerenv").exists() || new File("/run/.containerenv").exists())
        && ProcEntry.ancestorCommands().stream()
            .noneMatch(
                command ->
                    command.contains("container_executor")
                        || command.contains("container-executor"));
  }

  @Override
  public String diagnose(Claim abandoned) {
    ContainerId gone = ContainerId.fromString(abandoned.container);
    return gone.getApplicationAttemptId().equals(here.container.getApplicationAttemptId())
        ? diagnoseSibling(abandoned)
        : manager.diagnose(gone).orElse("");
  }

  /** Returns why an earlier container of the same ApplicationMaster went away. */
  protected String diagnoseSibling(Claim abandoned) {
    return "YARN replaced " + abandoned.container;
  }

  @Override
  public final void stopChildren(RunRecord run, Claim attempt) {
    here.stopChildren(run, attempt);
  }

  @Override
  public final void whenKilled(Runnable action) {
    sentinel.whenKilled(action);
  }

  @Override
  public final boolean beingKilled() throws InterruptedException {
    return sentinel.beingKilled();
  }
}
