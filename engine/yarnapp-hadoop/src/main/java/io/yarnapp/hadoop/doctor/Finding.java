package io.yarnapp.hadoop.doctor;

/** The result of one of the {@link Doctor}'s checks. */
public final class Finding {
  /** What a finding means for runs. */
  public enum Level {
    OK,
    ADVICE,
    FAILED
  }

  public final String check;
  public final Level level;
  public final String detail;

  /** What to do about it; empty if all is well. */
  public final String remedy;

  public Finding(String check, Level level, String detail, String remedy) {
    this.check = check;
    this.level = level;
    this.detail = detail;
    this.remedy = remedy;
  }

  public static Finding ok(String check, String detail) {
    return new Finding(check, Level.OK, detail, "");
  }
}
