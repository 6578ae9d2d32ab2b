package io.yarnapp.hadoop.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.files.CacheContent;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Folders;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.ConfXml;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.internal.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** What a container needs in order to run a supervisor, besides the node's own Hadoop. */
final class EngineFiles {
  private final Configuration conf;
  private final UserFolder home;
  private final FileCache cache;
  private @Nullable CacheContent site;
  private @Nullable CacheContent script;

  EngineFiles(Configuration conf, UserFolder home, FileCache cache) {
    this.conf = conf;
    this.home = home;
    this.cache = cache;
  }

  /** For a new run: uploads what the cache lacks. */
  List<ShippedFile> stage(YarnBackend backend) throws IOException {
    List<ShippedFile> files = stageCode(backend);
    files.add(cached(ContainerLinks.SITE, site()));
    String framework = conf.getTrimmed(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    if (!framework.isEmpty()) {
      String location =
          home.files.files(framework.replaceFirst("#.*", "")).stream()
              .findFirst()
              .orElseThrow(() ->
                  new Refusal(
                      "no such file: "
                          + framework
                          + " ("
                          + MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH
                          + ")"));
      files.add(
          new ShippedFile(
              ShippedFile.Kind.ARCHIVE, framework.replaceFirst(".*[#/]", ""), location));
    }
    return files;
  }

  /**
   * For a run that exists: gives it this release's code, and leaves the rest as it was launched.
   */
  List<ShippedFile> stageAgain(YarnBackend backend, RunRecord run) throws IOException {
    List<ShippedFile> files = stageCode(backend);
    run.submission().engine.stream()
        .filter(file ->
            !file.name.equals(ContainerLinks.RUNTIME) && !file.name.equals(ContainerLinks.JAVA))
        .forEach(files::add);
    return files;
  }

  /**
   * Returns a short name for all that {@link #stage} or {@link #stageAgain} would give, without a
   * call to the cluster.
   */
  String edition(YarnBackend backend, @Nullable RunRecord run) throws IOException {
    String settings =
        run == null
            ? site().name
            : run.submission().engine.stream()
                .filter(file -> file.name.equals(ContainerLinks.SITE))
                .map(ShippedFile::storedName)
                .collect(Collectors.joining());
    return Hashes.sha256(RuntimeJar.of(backend.getClass()).name + script().name + settings)
        .substring(0, 16);
  }

  private List<ShippedFile> stageCode(YarnBackend backend) throws IOException {
    List<ShippedFile> files = new ArrayList<>();
    files.add(cached(ContainerLinks.RUNTIME, RuntimeJar.of(backend.getClass())));
    files.add(cached(ContainerLinks.JAVA, script()));
    return files;
  }

  /** Returns the configuration that a run was launched with, unless it is this launcher's. */
  Optional<Configuration> otherConfOf(Workload run) throws IOException {
    for (ShippedFile file : run.submission().engine) {
      if (file.name.equals(ContainerLinks.SITE) && !file.storedName().equals(site().name)) {
        String path = Folders.CACHE + "/" + file.storedName();
        return Optional.of(
            ClusterConf.ofOtherLauncher(
                home.store.read(path).orElseThrow(() -> new FileNotFoundException(file.location))));
      }
    }
    return Optional.empty();
  }

  private ShippedFile cached(String link, CacheContent content) throws IOException {
    return new ShippedFile(ShippedFile.Kind.ENGINE, link, cache.put(content));
  }

  private synchronized CacheContent site() throws IOException {
    if (site == null) {
      Map<String, String> values = ClusterConf.storable(conf);
      values.put(Settings.ROOT, home.root.toString());
      // These may refer to a variable or a property, which another client would have differently.
      for (String name :
          Arrays.asList(MRJobConfig.QUEUE_NAME, MRJobConfig.JOB_TAGS, Settings.LOCALE)) {
        values.computeIfPresent(name, (same, raw) -> ClusterConf.resolved(conf, name, raw));
      }
      site = CacheContent.of(ConfXml.of(values, conf.getFinalParameters()), ".site.xml");
    }
    return site;
  }

  private synchronized CacheContent script() {
    if (script == null) {
      script = CacheContent.of(Texts.resource(ClusterConf.class, "java.sh").getBytes(UTF_8), ".sh");
    }
    return script;
  }
}
