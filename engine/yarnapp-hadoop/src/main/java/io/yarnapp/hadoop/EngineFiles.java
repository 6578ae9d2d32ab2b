package io.yarnapp.hadoop;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Settings;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.files.Parcel;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.store.Folders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** What a container needs in order to run a supervisor, besides the node's own Hadoop. */
final class EngineFiles {
  private final Configuration conf;
  private final Home home;
  private final Cache cache;
  private @Nullable Parcel site;
  private @Nullable Parcel script;

  EngineFiles(Configuration conf, Home home) {
    this.conf = conf;
    this.home = home;
    this.cache = new Cache(home.store);
  }

  /** For a new run: uploads what the cache lacks. */
  List<Shipment> stage(YarnBackend backend) throws IOException {
    List<Shipment> files = stageCode(backend);
    files.add(cached(Links.SITE, site()));
    String framework = conf.getTrimmed(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    if (!framework.isEmpty()) {
      String location = home.files.file(framework.replaceFirst("#.*", ""));
      files.add(
          new Shipment(Shipment.Kind.ARCHIVE, framework.replaceFirst(".*[#/]", ""), location));
    }
    return files;
  }

  /**
   * For a run that exists: gives it this release's code, and leaves the rest as it was launched.
   */
  List<Shipment> stageAgain(YarnBackend backend, RunRecord run) throws IOException {
    List<Shipment> files = stageCode(backend);
    run.submission().engine.stream()
        .filter(file -> !file.name.equals(Links.RUNTIME) && !file.name.equals(Links.JAVA))
        .forEach(files::add);
    return files;
  }

  private List<Shipment> stageCode(YarnBackend backend) throws IOException {
    List<Shipment> files = new ArrayList<>();
    files.add(cached(Links.RUNTIME, RuntimeJar.of(backend.getClass())));
    files.add(cached(Links.JAVA, script()));
    return files;
  }

  /** Returns the configuration that a run was launched with, unless it is this launcher's. */
  Optional<Configuration> otherConfOf(RunRecord run) throws IOException {
    for (Shipment file : run.submission().engine) {
      if (file.name.equals(Links.SITE) && !file.storedName().equals(site().name)) {
        String path = Folders.CACHE + "/" + file.storedName();
        return Optional.of(
            ClusterConf.ofOtherLauncher(
                home.store.read(path).orElseThrow(() -> new FileNotFoundException(file.location))));
      }
    }
    return Optional.empty();
  }

  private Shipment cached(String link, Parcel parcel) throws IOException {
    return new Shipment(Shipment.Kind.ENGINE, link, cache.put(parcel));
  }

  private synchronized Parcel site() throws IOException {
    if (site == null) {
      Map<String, String> values = ClusterConf.storable(conf);
      values.put(Settings.ROOT, home.root.toString());
      // These may refer to a variable or a property, which another client would have differently.
      for (String name :
          Arrays.asList(MRJobConfig.QUEUE_NAME, MRJobConfig.JOB_TAGS, Settings.LOCALE)) {
        values.computeIfPresent(name, (same, raw) -> ClusterConf.resolved(conf, name, raw));
      }
      site = Parcel.of(ConfXml.of(values, conf.getFinalParameters()), ".site.xml");
    }
    return site;
  }

  private synchronized Parcel script() throws IOException {
    if (script == null) {
      script =
          Parcel.of(
              LocalFiles.drain(requireNonNull(EngineFiles.class.getResourceAsStream("java.sh"))),
              ".sh");
    }
    return script;
  }
}
