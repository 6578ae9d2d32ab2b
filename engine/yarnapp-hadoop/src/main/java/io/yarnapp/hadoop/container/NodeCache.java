package io.yarnapp.hadoop.container;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.storage.ClusterFiles;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A run's files in the NodeManager's cache, which all of a user's runs on the node share and any of
 * their programs could change. One that no longer has its {@linkplain SealedFiles seal} is fetched
 * again.
 */
final class NodeCache implements ContainerProgramHost.FileSource {

  private final Path container;
  private final ContainerLinks links;
  private final ClusterFiles files;

  NodeCache(Path container, RunRecord run, ClusterFiles files) {
    this.container = container;
    this.links = new ContainerLinks(run);
    this.files = files;
  }

  @Override
  public Path get(ShippedFile shipped) throws IOException {
    Path file = target(container.resolve(links.of(shipped)));
    if (!SealedFiles.hasSeal(file) && Files.exists(file)) {
      SealedFiles.seal(file);
    } else if (!SealedFiles.isAsSealed(file)) {
      file = fetchAgain(shipped, file);
    }
    return shipped.kind == ShippedFile.Kind.ARCHIVE ? SealedFiles.uncompressed(file) : file;
  }

  private static Path target(Path link) {
    try {
      return link.resolveSibling(Files.readSymbolicLink(link));
    } catch (IOException e) {
      throw new Refusal("the container has lost its files: " + Texts.cause(e), e);
    }
  }

  /** Mends the cache if it can be written, which also serves programs that are using the file. */
  private Path fetchAgain(ShippedFile shipped, Path cached) throws IOException {
    Path file =
        Files.isWritable(cached.resolveSibling("."))
            ? cached
            : container.resolve(Hashes.nonce() + cached.getFileName());
    try {
      SealedFiles.fetch(files, shipped.location, file);
      return file;
    } catch (IOException e) {
      if (!SealedFiles.isPassing(e)) {
        throw new Refusal(
            "a program has changed the node's copy of "
                + shipped.location
                + ", which cannot be fetched again: "
                + Texts.cause(e),
            e);
      }
      throw e;
    }
  }
}
