package io.yarnapp.core.entry;

import io.yarnapp.AppSpec;
import java.util.List;

/** What an application is submitted for: a run, or a pool. */
public interface Workload {
  String id();

  /** Returns its own folder in the store. */
  String folder();

  AppSpec spec();

  List<ShippedFile> shippedFiles();

  SecretNames secretNames();

  /** Returns the latest submission. */
  Submission submission();
}
