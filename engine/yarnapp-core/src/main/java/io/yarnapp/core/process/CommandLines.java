package io.yarnapp.core.process;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Jvms;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramMain;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The command line of a program's process. */
final class CommandLines {
  /** Below this many MiB, a JVM's default reservations exceed YARN's virtual memory allowance. */
  private static final long TIGHT_MEMORY = 2048;

  private static final String KRB5_CONF = "java.security.krb5.conf";

  private CommandLines() {}

  /** Returns the heap, in MiB, that leaves a JVM room for its classes, threads and collector. */
  private static long heap(Size memory) {
    long all = memory.mebibytes();
    return Math.max(all / 2, all - Math.max(192, all / 6));
  }

  /** Returns the options that give another JVM this one's Kerberos configuration. */
  static List<String> kerberosOptions() {
    String realms = System.getProperty(KRB5_CONF);
    return realms == null
        ? Collections.emptyList()
        : Collections.singletonList("-D" + KRB5_CONF + "=" + realms);
  }

  static List<String> of(
      AppSpec spec, MessageFolder messages, List<String> classPath, ProcessSetup given)
      throws IOException {
    List<String> command = new ArrayList<>();
    if (spec.isCommand()) {
      command.add(spec.program());
      command.addAll(spec.args());
      return command;
    }
    command.add(spec.javaHome().map(Jvms::launcherIn).orElse(Jvms.OWN_LAUNCHER));
    command.add("-Xmx" + heap(spec.memory()) + "m");
    if (spec.memory().mebibytes() < TIGHT_MEMORY) {
      command.add("-XX:CompressedClassSpaceSize=128m");
      command.add("-XX:ReservedCodeCacheSize=96m");
    }
    command.add("-Djava.io.tmpdir=" + new AttemptFolder(messages.folder()).temporary());
    command.addAll(kerberosOptions());
    // The spec's options follow ours, so they win.
    command.addAll(spec.jvmOptions());
    command.addAll(given.jvmOptions);
    if (!given.secrets.secrets.isEmpty()) {
      command.add("-D" + ProgramMain.HAS_SECRETS + "=true");
    }
    if (spec.executableJar().isPresent()) {
      command.addAll(StarterJar.write(new AttemptFolder(messages.folder()), classPath, given.main));
    } else {
      Collections.addAll(
          command, "-cp", String.join(File.pathSeparator, classPath), given.main.getName());
    }
    command.add(messages.folder().toString());
    return command;
  }
}
