package io.yarnapp.hadoop.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.CacheContent;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.core.store.Store;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.security.TokenProvider;
import io.yarnapp.hadoop.security.TokenProviders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The one jar of yarnapp that containers get: its own packages, those of token providers and
 * nothing else, whether the caller has them in jars, in folders or inside a fat jar. The same
 * classes always give the same bytes.
 */
final class RuntimeJar {
  private static final Map<Class<?>, CacheContent> BUILT = new HashMap<>();

  private RuntimeJar() {}

  static synchronized CacheContent of(Class<?> backend) throws IOException {
    CacheContent content = BUILT.get(backend);
    if (content == null) {
      List<Path> holders = new ArrayList<>();
      for (Class<?> member :
          Arrays.asList(AppSpec.class, Ticker.class, ClusterConf.class, backend)) {
        holders.add(ProgramClass.holder(member));
      }
      List<Class<?>> providers =
          TokenProviders.onClassPath().stream().map(Object::getClass).collect(toList());
      for (Class<?> provider : providers) {
        holders.add(ProgramClass.holder(provider));
      }
      content =
          CacheContent.madeOf(holders, backend.getName(), ".jar", new Lazy(backend, providers));
      BUILT.put(backend, content);
    }
    return content;
  }

  private static byte[] build(Class<?> backend, List<Class<?>> providers) throws IOException {
    SortedMap<String, byte[]> entries = new TreeMap<>();
    collect(AppSpec.class, name -> name.matches("io/yarnapp/(spi/|internal/)?[^/]+"), entries);
    for (Class<?> module : Arrays.asList(Ticker.class, ClusterConf.class, backend)) {
      String prefix = module.getPackage().getName().replace('.', '/') + "/";
      collect(module, name -> name.startsWith(prefix), entries);
    }
    StringBuilder names = new StringBuilder();
    for (Class<?> provider : providers) {
      String own = provider.getName().replace('.', '/').replaceFirst("[^/]*$", "");
      collect(
          provider, name -> name.startsWith(own) && name.indexOf('/', own.length()) < 0, entries);
      names.append(provider.getName()).append('\n');
    }
    entries.put(
        "META-INF/services/" + TokenProvider.class.getName(), names.toString().getBytes(UTF_8));
    return zip(entries);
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

  /**
   * Keeps the bytes once it has made them: a deployment may replace the jars under a scheduler that
   * is running.
   */
  private static final class Lazy implements Store.Content {
    private final Class<?> backend;
    private byte @Nullable [] bytes;

    private final List<Class<?>> providers;

    Lazy(Class<?> backend, List<Class<?>> providers) {
      this.providers = providers;
      this.backend = backend;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      out.write(bytes());
    }

    private synchronized byte[] bytes() throws IOException {
      if (bytes == null) {
        bytes = build(backend, providers);
      }
      return bytes;
    }
  }
}
