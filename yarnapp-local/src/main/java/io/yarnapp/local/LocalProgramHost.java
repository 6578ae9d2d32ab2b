package io.yarnapp.local;

import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.ChildProcess;
import io.yarnapp.core.process.ProcessSetup;
import io.yarnapp.core.process.Reaper;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.ProgramHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * One run's program on this machine: on threads of this JVM where its spec allows, else in a
 * process.
 */
final class LocalProgramHost implements ProgramHost {
  private final Path folder;
  private final ClassLoader loader;
  private final SecretValues secrets;
  private final Reaper.Setup reaper;

  LocalProgramHost(Path folder, ClassLoader loader, SecretValues secrets, Reaper.Setup reaper) {
    this.folder = folder;
    this.loader = loader;
    this.secrets = secrets;
    this.reaper = reaper;
  }

  @Override
  public Path folder(int attempt) throws IOException {
    return Files.createDirectories(folder.resolve("attempt-" + attempt));
  }

  @Override
  public Map<String, String> settings() {
    return secrets.settings;
  }

  @Override
  public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output)
      throws IOException {
    if (!ForkPolicy.isNeeded(run, loader)) {
      return InProcessProgram.start(messages, output, loader, secrets.secrets);
    }
    return ChildProcess.start(
        run,
        messages,
        output,
        ProcessSetup.onThisMachine(run.spec(), loader).secrets(secrets).reaper(reaper));
  }
}
