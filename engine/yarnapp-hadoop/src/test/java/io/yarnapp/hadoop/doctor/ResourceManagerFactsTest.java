package io.yarnapp.hadoop.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceManagerFactsTest {
  @ParameterizedTest
  @CsvSource({
    "false, true, ADVICE, forgets",
    "true, false, ADVICE, does not preserve",
    "true, true, OK, undisturbed"
  })
  void theDoctorSaysWhatARestartDoes(
      boolean recovers, boolean preserves, Finding.Level level, String words) {
    Configuration manager = new Configuration(false);
    manager.setBoolean(YarnConfiguration.RECOVERY_ENABLED, recovers);
    manager.setBoolean(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_ENABLED, preserves);

    assertThat(ResourceManagerFacts.restart(manager).level).isEqualTo(level);
    assertThat(ResourceManagerFacts.restart(manager).detail).contains(words);
  }
}
