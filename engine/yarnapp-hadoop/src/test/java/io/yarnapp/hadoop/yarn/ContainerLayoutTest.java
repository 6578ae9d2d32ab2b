package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerLayoutTest {
  @ParameterizedTest
  @CsvSource({
    "AUTO,,,,true,,",
    "AUTO,fast,,,true,fast,fast",
    "AUTO,,core,spot,true,core,spot",
    "AUTO,core,core,spot,true,core,core",
    "AUTO,fast,core,spot,false,core,fast",
    "SHARED,fast,core,,true,fast,fast",
    "SEPARATE,fast,,,false,,fast"
  })
  void theSitesLabelsHoldAndTheSpecsWinsForTheProgram(
      Placement placement,
      String own,
      String masters,
      String tasks,
      boolean shared,
      String master,
      String program) {
    AppSpec.Builder spec = AppSpec.command("true").placement(placement);
    Optional.ofNullable(own).ifPresent(spec::nodeLabel);
    Configuration conf = new Configuration(false);
    conf.set(MRJobConfig.AM_NODE_LABEL_EXP, Objects.toString(masters, " "));
    conf.set(MRJobConfig.MAP_NODE_LABEL_EXP, Objects.toString(tasks, " "));

    ContainerLayout layout = new ContainerLayout(spec.build(), conf, true);

    assertThat(layout.shared()).isEqualTo(shared);
    assertThat(layout.masterLabel().orElse(null)).isEqualTo(master);
    assertThat(layout.programLabel().orElse(null)).isEqualTo(program);
  }
}
