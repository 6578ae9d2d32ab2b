package io.yarnapp.hadoop.startup;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.impl.AMRMClientImpl;
import org.apache.hadoop.yarn.exceptions.ApplicationMasterNotRegisteredException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Hadoop's client, without its 100 ms between the request to unregister and the question whether
 * that is stored.
 */
public final class QuickUnregisteringClient extends AMRMClientImpl<AMRMClient.ContainerRequest> {
  private static final int QUICK_TRIES = 20;

  @Override
  public void unregisterApplicationMaster(FinalApplicationStatus status, String message, String url)
      throws YarnException, IOException {
    FinishApplicationMasterRequest request =
        FinishApplicationMasterRequest.newInstance(status, message, url);
    try {
      for (int tried = 0; tried < QUICK_TRIES && Shortcut.UNREGISTER.isOn(); tried++) {
        if (rmClient.finishApplicationMaster(request).getIsUnregistered()) {
          Shortcut.UNREGISTER.tookEffect();
          return;
        }
        LockSupport.parkNanos(MILLISECONDS.toNanos(3));
      }
    } catch (ApplicationMasterNotRegisteredException restarted) {
      // Hadoop's own method registers again.
    }
    super.unregisterApplicationMaster(status, message, url);
  }
}
