package io.yarnapp.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.mapred.ShuffleHandler;
import org.apache.hadoop.yarn.server.api.ApplicationInitializationContext;
import org.apache.hadoop.yarn.server.api.ApplicationTerminationContext;
import org.apache.hadoop.yarn.server.api.AuxiliaryService;

/**
 * Runs in the NodeManager in place of MapReduce's shuffle service, which every map container
 * requires and which can only listen on all interfaces. It serves nothing, so reducers cannot run.
 */
final class MapOnlyShuffle extends AuxiliaryService {
  static final String NAME = "mapreduce_shuffle";

  MapOnlyShuffle() {
    super(NAME);
  }

  @Override
  public void initializeApplication(ApplicationInitializationContext application) {}

  @Override
  public void stopApplication(ApplicationTerminationContext application) {}

  @Override
  public ByteBuffer getMetaData() {
    try {
      return ShuffleHandler.serializeMetaData(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
