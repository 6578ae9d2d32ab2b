package io.yarnapp.hadoop.container;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.ChildProcess;
import io.yarnapp.core.process.HeldProgram;
import io.yarnapp.core.process.HostJars;
import io.yarnapp.core.process.ProcEntry;
import io.yarnapp.core.process.ProcessSetup;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.ProgramHost;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;

/** One run's program in a container: its files, its Hadoop and its secrets. */
final class ContainerProgramHost implements ProgramHost {
  private final ContainerClients clients;
  private final Path container = Paths.get("").toAbsolutePath();
  private final Path folder;
  private final FileSource files;
  private final SecretValues secrets;
  private final DoubleConsumer progress;

  /** Takes the folder in which to make those of the attempts. */
  ContainerProgramHost(
      ContainerClients clients,
      Path folder,
      FileSource files,
      SecretValues secrets,
      DoubleConsumer progress) {
    this.clients = clients;
    this.folder = folder;
    this.files = files;
    this.secrets = secrets;
    this.progress = progress;
  }

  @Override
  public void progress(double fraction) {
    progress.accept(fraction);
  }

  @Override
  public Path folder(int attempt) throws IOException {
    return LocalFiles.createPrivate(folder.resolve("attempt-" + attempt));
  }

  @Override
  public Path shipped(ShippedFile file) throws IOException {
    return files.get(file);
  }

  @Override
  public Map<String, String> settings() {
    Map<String, String> values = new HashMap<>();
    Configuration all = ClusterConf.shipped();
    secrets.settings.forEach(all::set);
    for (Map.Entry<String, String> entry : all) {
      values.put(entry.getKey(), ClusterConf.resolved(all, entry.getKey(), entry.getValue()));
    }
    return values;
  }

  @Override
  public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output)
      throws IOException {
    ProcessSetup setup = setUp(run, messages);
    return ChildProcess.start(
        run, messages, output, run.secretNames().keytab ? setup.main(RefreshingMain.class) : setup);
  }

  @Override
  public boolean canHold(RunRecord run) {
    return Shortcut.EARLY_JVM.isOn() && !run.secretNames().keytab && ChildProcess.canHold(run);
  }

  @Override
  public HeldProgram hold(RunRecord run, MessageFolder messages) throws IOException {
    Shortcut.EARLY_JVM.tookEffect();
    return ChildProcess.hold(run, messages, setUp(run, messages));
  }

  private ProcessSetup setUp(RunRecord run, MessageFolder messages) throws IOException {
    NodeHadoop node = clients.nodeHadoop();
    ProgramHadoop hadoop = new ProgramHadoop(run, node, secrets, container, messages.folder());
    clients.tokens.writeProgramFile();
    ChildJobTags tags = new ChildJobTags(run);
    return new ProcessSetup(hadoop.classPath())
        .followedBy(run.spec().isolated() ? new HostJars(Collections.emptyList()) : node.jars)
        .aloneInJvm()
        .jvmOptions(tags.jvmOptions())
        .editEnvironment(
            variables -> tags.addToEnvironment(variables, container, messages.folder()))
        .environment(hadoop.environment())
        .secrets(secrets)
        .reaper(ContainerReaper.setup(container, node.classPath, clients.home.user));
  }

  @Override
  public void admit(RunRecord run) throws IOException {
    if (run.spec().dockerImage().isPresent() && !insideDocker()) {
      throw new Refusal(
          "the node "
              + ContainerCommands.variable("NM_HOST")
              + " did not start the container in the Docker image \""
              + run.spec().dockerImage().get()
              + "\"; YARN's Docker runtime is not enabled there");
    }
  }

  // The marker alone would pass where the NodeManager itself runs in Docker. A container of YARN's
  // has its own process namespace, which hides the executor that started it.
  private static boolean insideDocker() {
    return (new File("/.dockerenv").exists() || new File("/run/.containerenv").exists())
        && ProcEntry.ancestorCommands().stream()
            .noneMatch(command ->
                command.contains("container_executor") || command.contains("container-executor"));
  }

  /** Where a run's files come from. */
  interface FileSource {
    /**
     * Returns a file as it was shipped; for a compressed archive, if there is room, as a plain tar.
     */
    Path get(ShippedFile shipped) throws IOException;
  }
}
