package io.yarnapp.internal;

/** The parts of a location, which may be a path, a URI or a glob. */
public final class FileNames {
  private FileNames() {}

  public static String last(String location) {
    return location.replaceAll("/+$", "").replaceAll("(?s)^.*/", "");
  }

  /** Returns whether it would be a glob, unless a file has just this name. */
  public static boolean isGlob(String location) {
    return location.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }
}
