package io.yarnapp;

/** Hears, on the launching thread, how much of a launch's new files has reached the cluster. */
@FunctionalInterface
public interface UploadListener {
  /** Called repeatedly with byte counts; never if everything is already cached. */
  void uploaded(long sent, long total);
}
