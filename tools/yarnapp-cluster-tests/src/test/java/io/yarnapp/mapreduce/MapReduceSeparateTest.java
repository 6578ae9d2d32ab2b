package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.PlacementSuite;
import io.yarnapp.testkit.contract.Subject;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** The topics that placement can change, with each program in a container of its own. */
@Tag("placements")
@DisabledIfSystemProperty(named = "repeats", matches = "false")
class MapReduceSeparateTest extends PlacementSuite {
  MapReduceSeparateTest() {
    super(Subject.onCluster("mapreduce", Placement.SEPARATE).asJob());
  }
}
