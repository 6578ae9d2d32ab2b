package io.yarnapp.core.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.program.ProgramMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Manifest;

/**
 * A JVM resolves every entry of its class path as it starts, and opens every jar ahead of its main
 * class. For Hadoop's hundreds that takes as long as the rest of its start. So it is given only the
 * program's first jar, yarnapp's, and one whose manifest names the others in their order, which it
 * reads when a class is not in those. The program still finds them all in {@code java.class.path}.
 */
final class LazyClassPath {
  private LazyClassPath() {}

  /**
   * Writes the files for that, and returns the JVM's options.
   *
   * @param hosts what follows the program's jars, yarnapp's first
   * @param last what follows those
   */
  static List<String> options(
      AttemptFolder folder, List<ShippedFile> shippedFiles, List<String> hosts, HostJars last)
      throws IOException {
    List<String> own = new ArrayList<>();
    List<String> ownUrls = new ArrayList<>();
    int ahead = 0;
    for (int i = 0; i < shippedFiles.size(); i++) {
      if (shippedFiles.get(i).kind == ShippedFile.Kind.JAR) {
        own.add(folder.jar(i).toString());
        ownUrls.add(AttemptFolder.jarName(i));
        // A program that brings its own yarnapp gets that.
        ahead = ahead == 0 || shippedFiles.get(i).name.startsWith("yarnapp-") ? own.size() : ahead;
      }
    }
    List<String> all = new ArrayList<>(own);
    all.addAll(hosts);
    List<String> direct = new ArrayList<>(own.subList(0, ahead));
    direct.add(hosts.get(0));
    List<String> rest = new ArrayList<>(ownUrls.subList(ahead, own.size()));
    rest.addAll(ClassPaths.urlsOf(hosts.subList(1, hosts.size())));
    if (!last.entries.isEmpty()) {
      all.addAll(last.writeJar(folder.hostJars()));
      rest.add(String.valueOf(folder.hostJars().getFileName()));
    }
    if (!rest.isEmpty()) {
      ClassPaths.writeJar(folder.restOfClassPath(), new Manifest(), rest);
      direct.add(folder.restOfClassPath().toString());
    }
    Path listed =
        Files.write(folder.classPathList(), String.join(File.pathSeparator, all).getBytes(UTF_8));
    return Arrays.asList(
        "-D" + ProgramMain.CLASS_PATH + "=" + listed,
        "-cp",
        String.join(File.pathSeparator, direct));
  }
}
