package io.yarnapp.soak;

import io.yarnapp.Placement;
import io.yarnapp.RunState;

/** One way of running a trace's program, which a new client process must be able to pick up. */
interface Scheduler {
  /** Launches the program, or finds it again, and waits for what became of it. */
  RunState run(Trace trace, int restarts, Placement placement) throws Exception;
}
