package io.yarnapp.core.process;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Jvms;
import io.yarnapp.core.program.MessageFolder;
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

  static List<String> of(AppSpec spec, MessageFolder messages, String classPath, Class<?> main) {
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
    // The spec's options come last, so they win.
    command.addAll(spec.jvmOptions());
    Collections.addAll(command, "-cp", classPath, main.getName());
    command.add(messages.folder().toString());
    return command;
  }
}
