package io.yarnapp;

import java.util.List;

/** What {@link Launcher#clean} removed, or in a dry run would have. */
public interface Cleanup {
  /** Returns the number of run records. */
  int runs();

  /** Returns the number of keys. */
  int keys();

  /** Returns the number of cached files and staging folders. */
  int files();

  /** Returns one message for each record that could not be read and was left alone. */
  List<String> problems();
}
