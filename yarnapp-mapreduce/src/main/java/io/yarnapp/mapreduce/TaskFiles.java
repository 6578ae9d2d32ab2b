package io.yarnapp.mapreduce;

import java.io.IOException;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;

/** Puts a map container's files into the terms of MapReduce's distributed cache. */
final class TaskFiles {
  private TaskFiles() {}

  static Map<String, String> settings(Map<String, LocalResource> resources) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (Map.Entry<String, LocalResource> entry : resources.entrySet()) {
      LocalResource file = entry.getValue();
      String list =
          file.getType() == LocalResourceType.ARCHIVE
              ? MRJobConfig.CACHE_ARCHIVES
              : MRJobConfig.CACHE_FILES;
      add(values, list, uri(file) + "#" + entry.getKey());
      add(values, list + ".timestamps", file.getTimestamp());
      add(values, list + ".filesizes", file.getSize());
      add(values, list + ".visibilities", file.getVisibility() == LocalResourceVisibility.PUBLIC);
    }
    return values;
  }

  private static String uri(LocalResource file) throws IOException {
    try {
      return file.getResource().toPath().toUri().toString().replace(",", "%2C");
    } catch (URISyntaxException e) {
      throw new IOException("Cannot name the file " + file.getResource(), e);
    }
  }

  private static void add(Map<String, String> values, String list, Object item) {
    values.merge(list, item.toString(), (items, last) -> items + "," + last);
  }
}
