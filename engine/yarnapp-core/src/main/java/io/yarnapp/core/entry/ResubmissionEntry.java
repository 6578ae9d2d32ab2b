package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;

/** Another application takes the place of one that is gone. */
public final class ResubmissionEntry extends Entry {
  static final String TYPE = "submitting";

  public final Submission submission;

  /** How many applications in a row have failed with no claim. */
  public final int failedSubmissions;

  public ResubmissionEntry(Submission submission, int failedSubmissions) {
    this.submission = submission;
    this.failedSubmissions = failedSubmissions;
  }

  ResubmissionEntry(Fields fields) {
    this(new Submission(fields), fields.integer("failedSubmissions"));
  }

  @Override
  String type() {
    return TYPE;
  }

  @Override
  Fields toFields() {
    return submission.toFields().put("failedSubmissions", failedSubmissions);
  }
}
