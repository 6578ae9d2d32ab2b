package io.yarnapp.core.process;

import static java.util.stream.Collectors.toList;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Class paths for those who do not get them through the options of {@code java}. */
public final class ClassPaths {
  /** Linux takes 128 KiB in one variable. */
  private static final int MAX_VARIABLE = 120_000;

  private ClassPaths() {}

  /** Replaces each wildcard by its jars, which only the {@code java} command would do. */
  public static List<String> expand(List<String> entries) {
    List<String> all = new ArrayList<>();
    for (String entry : entries) {
      if (entry.endsWith("/*")) {
        File[] jars =
            new File(entry)
                .getParentFile()
                .listFiles((folder, name) -> name.endsWith(".jar") || name.endsWith(".JAR"));
        Arrays.stream(jars == null ? new File[0] : jars).map(File::getPath).forEach(all::add);
      } else {
        all.add(entry);
      }
    }
    return all;
  }

  /** Writes a jar that has only a manifest, to which it adds this class path. */
  static void writeJar(Path jar, Manifest manifest, List<String> urls) throws IOException {
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", urls));
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      zip.putNextEntry(new ZipEntry(JarFile.MANIFEST_NAME));
      OutputStream buffered = new BufferedOutputStream(zip, 1 << 16);
      manifest.write(buffered);
      buffered.flush();
    }
  }

  public static List<String> urlsOf(List<String> entries) {
    return entries.stream().map(entry -> new File(entry).toURI().toASCIIString()).collect(toList());
  }

  /**
   * Returns a command's {@code CLASSPATH}. Without jars of its own, its folder comes first, as if
   * the variable were not set.
   */
  static String ofCommand(List<String> own, List<String> hosts) {
    List<String> entries = new ArrayList<>(own.isEmpty() ? Collections.singleton(".") : own);
    entries.addAll(hosts);
    String expanded = String.join(File.pathSeparator, expand(entries));
    return expanded.length() <= MAX_VARIABLE ? expanded : String.join(File.pathSeparator, entries);
  }
}
