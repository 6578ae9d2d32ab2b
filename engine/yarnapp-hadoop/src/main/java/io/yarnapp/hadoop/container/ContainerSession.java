package io.yarnapp.hadoop.container;

import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.process.KillSentinel;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.supervisor.NodeSession;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.yarn.api.records.ContainerId;

/** A YARN container as a node session. */
public class ContainerSession implements NodeSession, AutoCloseable {
  final ContainerClients clients;
  private final KillSentinel sentinel = new KillSentinel();
  final Path folder = Paths.get("").toAbsolutePath();

  public ContainerSession(ContainerClients clients) throws IOException {
    this.clients = clients;
    clients.tokens.servePrograms();
  }

  /**
   * Runs a supervisor here, and tells the listener the program's progress. Does not return in a
   * container that is lost or being killed: a master that went on to unregister would cost the run
   * its next attempt.
   */
  public final RunRecord supervise(Journal journal, DoubleConsumer progress)
      throws InterruptedException {
    System.err.println(
        "yarnapp: this container serves the run "
            + journal.known().id()
            + "; "
            + ContainerClients.wayToOutput(journal.known()));
    RunRecord run =
        new Supervisor(
                journal,
                this,
                new ContainerProgramHost(
                    clients,
                    folder,
                    new NodeCache(folder, journal.known(), clients.home.files),
                    clients.secrets,
                    progress))
            .run();
    while (!run.finished() && beingKilled()) {
      Thread.sleep(1000);
    }
    if (!run.finished() && hasLostItsFiles()) {
      Runtime.getRuntime().halt(1);
    }
    return run;
  }

  @Override
  public final String application() {
    return clients.application();
  }

  @Override
  public final String container() {
    return clients.container.toString();
  }

  @Override
  public final String host() {
    return ContainerCommands.variable("NM_HOST");
  }

  /**
   * A NodeManager that starts without its old state removes the files of containers that live on.
   */
  @Override
  public final boolean hasLostItsFiles() {
    return !Files.exists(folder.resolve(ContainerLinks.SITE));
  }

  @Override
  public final long tokenDeadline(RunRecord run) {
    return clients.tokens.deadline(run.spec().gracePeriod());
  }

  @Override
  public final ContainerExit exitOf(Claim abandoned) {
    ContainerId gone = ContainerId.fromString(abandoned.entry.container());
    return gone.getApplicationAttemptId().equals(clients.container.getApplicationAttemptId())
        ? exitOfSibling(abandoned)
        : clients.manager.exitOf(gone).orElse(ContainerExit.lost(""));
  }

  /** Returns why an earlier container of the same ApplicationMaster went away. */
  protected ContainerExit exitOfSibling(Claim abandoned) {
    return ContainerExit.lost("YARN replaced " + abandoned.entry.container());
  }

  @Override
  public final void stopChildren(RunRecord run, Claim attempt) {
    clients.manager.killChildren(run, attempt);
  }

  @Override
  public final void whenKilled(Runnable action) {
    sentinel.whenKilled(action);
  }

  @Override
  public final boolean beingKilled() throws InterruptedException {
    return sentinel.beingKilled();
  }

  @Override
  public final void close() {
    sentinel.close();
  }
}
