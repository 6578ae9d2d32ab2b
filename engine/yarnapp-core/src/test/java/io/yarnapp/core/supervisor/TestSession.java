package io.yarnapp.core.supervisor;

import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;

/** A node session that is nowhere, and whose troubles a test sets. */
public class TestSession implements NodeSession {
  private final String application;
  boolean filesLost;
  boolean killed;
  long tokenDeadline = Long.MAX_VALUE;
  int childrenStopped;

  public TestSession(String application) {
    this.application = application;
  }

  @Override
  public String application() {
    return application;
  }

  @Override
  public String container() {
    return "container";
  }

  @Override
  public String host() {
    return "node";
  }

  @Override
  public boolean hasLostItsFiles() {
    return filesLost;
  }

  @Override
  public boolean beingKilled() {
    return killed;
  }

  @Override
  public long tokenDeadline(RunRecord run) {
    return tokenDeadline;
  }

  @Override
  public void stopChildren(RunRecord run, Claim attempt) {
    childrenStopped++;
  }
}
