package io.yarnapp.hadoop.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.CacheContent;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.hadoop.ClusterConf;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The one jar of yarnapp that containers get: its own packages and nothing else, whether the caller
 * has them in jars, in folders or inside a fat jar. The same classes always give the same bytes.
 */
final class RuntimeJar {
  private static final Map<Class<?>, CacheContent> BUILT = new HashMap<>();

  private RuntimeJar() {}

  static synchronized CacheContent of(Class<?> backend) throws IOException {
    CacheContent content = BUILT.get(backend);
    if (content == null) {
      SortedMap<String, byte[]> entries = new TreeMap<>();
      collect(AppSpec.class, name -> name.matches("io/yarnapp/(spi/|internal/)?[^/]+"), entries);
      for (Class<?> module : Arrays.asList(Ticker.class, ClusterConf.class, backend)) {
        String prefix = module.getPackage().getName().replace('.', '/') + "/";
        collect(module, name -> name.startsWith(prefix), entries);
      }
      content = CacheContent.of(zip(entries), ".jar");
      BUILT.put(backend, content);
    }
    return content;
  }

  private static void collect(
      Class<?> member, Predicate<String> wanted, Map<String, byte[]> entries) throws IOException {
    Path holder = ProgramClass.holder(member);
    if (Files.isDirectory(holder)) {
      try (Stream<Path> walk = Files.walk(holder)) {
        for (Path file : walk.filter(Files::isRegularFile).collect(toList())) {
          if (wanted.test(holder.relativize(file).toString())) {
            entries.put(holder.relativize(file).toString(), Files.readAllBytes(file));
          }
        }
      }
      return;
    }
    try (ZipFile jar = new ZipFile(holder.toFile())) {
      for (ZipEntry entry : jar.stream().collect(toList())) {
        if (!entry.isDirectory() && wanted.test(entry.getName())) {
          entries.put(entry.getName(), LocalFiles.drain(jar.getInputStream(entry)));
        }
      }
    }
  }

  private static byte[] zip(Map<String, byte[]> entries) throws IOException {
    // A zip keeps local time, so this is the same in every zone.
    long time =
        LocalDate.of(2000, 1, 15).atStartOfDay(ZoneId.systemDefault()).toInstant().toEpochMilli();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1 << 19);
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        ZipEntry file = new ZipEntry(entry.getKey());
        file.setTime(time);
        zip.putNextEntry(file);
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
