package io.yarnapp.hadoop;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Settings;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.files.Parcel;
import io.yarnapp.core.record.Shipment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** What a container needs in order to run a supervisor, besides the node's own Hadoop. */
final class EngineFiles {
  private final Configuration conf;
  private final Home home;
  private @Nullable Parcel site;
  private @Nullable Parcel script;

  EngineFiles(Configuration conf, Home home) {
    this.conf = conf;
    this.home = home;
  }

  /** Uploads what the cache lacks. */
  List<Shipment> stage(YarnBackend backend) throws IOException {
    List<Shipment> files = new ArrayList<>();
    files.add(cached(Links.RUNTIME, RuntimeJar.of(backend.getClass())));
    files.add(cached(Links.SITE, site()));
    files.add(cached(Links.JAVA, script()));
    String framework = conf.getTrimmed(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    if (!framework.isEmpty()) {
      String location = home.files.file(framework.replaceFirst("#.*", ""));
      files.add(
          new Shipment(Shipment.Kind.ARCHIVE, framework.replaceFirst(".*[#/]", ""), location));
    }
    return files;
  }

  private Shipment cached(String link, Parcel parcel) throws IOException {
    return new Shipment(Shipment.Kind.ENGINE, link, new Cache(home.store).put(parcel));
  }

  private synchronized Parcel site() {
    if (site == null) {
      Map<String, String> values = ClusterConf.chosen(conf);
      values.put(Settings.ROOT, home.root.toString());
      site = Parcel.of(ConfXml.of(values), ".xml");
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
