package io.yarnapp.core.process;

import io.yarnapp.core.program.ProgramMain;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * A jar that holds only an executable jar's manifest, with yarnapp's main class and the whole class
 * path. So the JVM itself applies {@code Add-Opens} and the like, and the program still has its
 * context.
 */
final class StarterJar {
  private StarterJar() {}

  /**
   * Writes it, and returns the options that start it. The executable jar is the first of the
   * attempt's.
   */
  static List<String> write(AttemptFolder folder, List<String> classPath, Class<?> main)
      throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    try (JarFile jar = new JarFile(folder.jar(0).toFile(), false)) {
      attributes.putAll(
          Optional.ofNullable(jar.getManifest()).orElseGet(Manifest::new).getMainAttributes());
    }
    String program = attributes.getValue(Attributes.Name.MAIN_CLASS);
    if (program == null) {
      throw new IOException("Its manifest names no Main-Class");
    }
    List<String> entries = ClassPaths.expand(classPath);
    if ((" " + attributes.getValue(Attributes.Name.CLASS_PATH) + " ").matches(".* \\./? .*")) {
      entries.add(1, folder.work().toString());
    }

    attributes.put(Attributes.Name.MAIN_CLASS, main.getName());
    ClassPaths.writeJar(folder.starter(), manifest, ClassPaths.urlsOf(entries));
    return Arrays.asList(
        "-D" + ProgramMain.JAR + "=" + folder.jar(0),
        "-D" + ProgramMain.MAIN_CLASS + "=" + program.trim().replace('/', '.'),
        "-jar",
        folder.starter().toString());
  }
}
