package io.yarnapp.core.entry;

import io.yarnapp.AppSpec;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What is fixed when a pool starts. Its spec describes the largest run that its workers take. */
public final class PoolDefinition implements Workload {
  private final LaunchEntry launch;

  /** Stands for the code and the settings that its clients share. */
  public final String edition;

  /** The key to which runs' secrets are sealed. */
  public final String publicKey;

  /** The applications of the dead pools whose waiting runs it takes over. */
  public final List<String> predecessors;

  public PoolDefinition(
      LaunchEntry launch, String edition, String publicKey, List<String> predecessors) {
    this.launch = launch;
    this.edition = edition;
    this.publicKey = publicKey;
    this.predecessors = predecessors;
  }

  public static Optional<PoolDefinition> read(ReadableStore store, String path) throws IOException {
    return ChecksummedFile.read(store, path, Collections.emptySet())
        .map(file -> file.fields)
        .map(fields ->
            new PoolDefinition(
                LaunchEntry.read(fields),
                fields.text("edition"),
                fields.text("publicKey"),
                fields.list("predecessor")));
  }

  public void writeTo(OutputStream out) throws IOException {
    new ChecksummedFile(
            StoredEntry.NEWEST_FORMAT,
            launch
                .toFields()
                .put("edition", edition)
                .put("publicKey", publicKey)
                .putList("predecessor", predecessors))
        .writeTo(out);
  }

  public static String folderOf(String application) {
    return Folders.POOLS + "/" + application;
  }

  public String name() {
    return spec().pool().get();
  }

  /** Returns the id of its application. */
  @Override
  public String id() {
    return submission().application;
  }

  @Override
  public String folder() {
    return folderOf(id());
  }

  @Override
  public AppSpec spec() {
    return launch.spec();
  }

  @Override
  public List<ShippedFile> shippedFiles() {
    return launch.shippedFiles();
  }

  @Override
  public SecretNames secretNames() {
    return launch.secretNames();
  }

  @Override
  public Submission submission() {
    return launch.submission();
  }
}
