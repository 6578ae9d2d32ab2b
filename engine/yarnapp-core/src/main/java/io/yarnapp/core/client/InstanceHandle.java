package io.yarnapp.core.client;

import io.yarnapp.Run;
import io.yarnapp.RunStatus;
import io.yarnapp.core.reader.StatusView;

/** A caller's view of one instance of a watched run. */
final class InstanceHandle extends RecordView implements Run.Instance {
  InstanceHandle(RecordView whole, int number) {
    super(whole.run, number, whole.watcher, whole.calls);
    journal.instances().check(number);
  }

  @Override
  public RunStatus status() {
    return onRecord("read", STORE_MILLIS, () -> StatusView.read(reader(), null));
  }
}
