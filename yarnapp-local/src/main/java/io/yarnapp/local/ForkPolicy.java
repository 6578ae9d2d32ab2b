package io.yarnapp.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.core.program.EntryPoint;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Decides whether a program needs a process of its own. */
final class ForkPolicy {
  /** A name in a class file's constant pool: tag, two bytes of length, text. */
  private static final Pattern EXIT = Pattern.compile("\u0001\u0000\u0004(exit|halt)");

  private ForkPolicy() {}

  static boolean isNeeded(RunRecord run, ClassLoader loader) throws IOException {
    AppSpec spec = run.spec();
    return spec.forked()
        || spec.isCommand()
        || spec.isolated()
        || spec.javaHome().isPresent()
        || !run.shippedFiles().isEmpty()
        || !spec.environment().isEmpty()
        || !run.secretNames().variables.isEmpty()
        || !spec.jvmOptions().isEmpty()
        || !spec.collect().isEmpty()
        || expectsOwnJvm(spec.program(), loader);
  }

  private static boolean expectsOwnJvm(String className, ClassLoader loader) throws IOException {
    try {
      if (EntryPoint.of(className, loader).isMain()) {
        return true;
      }
    } catch (LinkageError | Refusal e) {
      return false; // It fails in the same way anywhere.
    }
    InputStream classFile = loader.getResourceAsStream(ProgramClass.resourceOf(className));
    return classFile != null
        && EXIT.matcher(new String(LocalFiles.drain(classFile), ISO_8859_1)).find();
  }
}
