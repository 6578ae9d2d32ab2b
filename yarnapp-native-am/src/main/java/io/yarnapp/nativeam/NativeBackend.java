package io.yarnapp.nativeam;

import com.google.auto.service.AutoService;
import io.yarnapp.Placement;
import io.yarnapp.hadoop.client.ApplicationPlan;
import io.yarnapp.hadoop.client.YarnBackend;
import io.yarnapp.hadoop.yarn.ApplicationReports;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;

/** Runs programs under yarnapp's own ApplicationMaster, which starts faster than MapReduce's. */
@AutoService(Backend.class)
public final class NativeBackend extends YarnBackend {
  @Override
  public String name() {
    return "native-am";
  }

  @Override
  protected boolean hasPools() {
    return true;
  }

  @Override
  protected ApplicationSubmissionContext describe(ApplicationPlan application) throws IOException {
    ApplicationSubmissionContext context =
        org.apache.hadoop.yarn.util.Records.newRecord(ApplicationSubmissionContext.class);
    context.setApplicationType(application.isPool() ? ApplicationReports.POOL_TYPE : "yarnapp");
    if (application.isPool() || application.run.spec().hasInstances()) {
      context.setAMContainerSpec(ContainerLaunches.of(PoolMasterMain.class, "", application.conf));
    } else {
      context.setAMContainerSpec(
          ContainerLaunches.of(
              MasterMain.class,
              (application.layout.shared() ? Placement.SHARED : Placement.SEPARATE).name(),
              application.conf));
    }
    // Containers are not kept across attempts. After a restart that does not preserve work, that
    // request crashes the ResourceManager (3.4.2, in CapacityScheduler.addApplicationAttempt).
    return context;
  }
}
