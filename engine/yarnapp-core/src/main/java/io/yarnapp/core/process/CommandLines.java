package io.yarnapp.core.process;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Jvms;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.RunRecord;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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

  /** Takes the program's own part of the class path. */
  static List<String> of(
      RunRecord run, MessageFolder messages, List<String> own, ProcessSetup given)
      throws IOException {
    AppSpec spec = run.spec();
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
    AttemptFolder folder = new AttemptFolder(messages.folder());
    List<String> classPath = new ArrayList<>(own);
    classPath.addAll(given.wholeClassPath());
    if (spec.executableJar().isPresent()) {
      command.addAll(StarterJar.write(folder, classPath, given.main));
    } else {
      command.addAll(
          given.hostJars != null
              ? LazyClassPath.options(folder, run.shippedFiles(), given.classPath, given.hostJars)
              : Arrays.asList("-cp", String.join(File.pathSeparator, classPath)));
      command.add(given.main.getName());
    }
    command.add(messages.folder().toString());
    return command;
  }
}
