package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.core.reader.CollectedReader;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.internal.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The files that a program has left, read from their stored tar with no copy on this machine. */
final class CollectedView {
  private static final int MAX_LISTED = 500;

  private final JournalReader program;

  CollectedView(JournalReader program) {
    this.program = program;
  }

  JsonObject list() throws IOException {
    JsonArray files = new JsonArray();
    JsonObject json = new JsonObject();
    json.add("files", files);
    Optional<InputStream> stored = CollectedReader.openTar(program);
    if (stored.isPresent()) {
      try (TarArchiveInputStream tar = new TarArchiveInputStream(stored.get(), UTF_8.name())) {
        for (ArchiveEntry entry;
            files.size() < MAX_LISTED && (entry = tar.getNextEntry()) != null; ) {
          JsonObject file = new JsonObject();
          file.addProperty("name", entry.getName());
          file.addProperty("size", entry.getSize());
          files.add(file);
        }
        json.addProperty("more", tar.getNextEntry() != null);
      }
    }
    return json;
  }

  /** Sends the file that has a place in the list, or else all as a tar. */
  void download(Request request) throws IOException {
    try (InputStream stored =
        CollectedReader.openTar(program)
            .orElseThrow(() -> new HttpError(404, "It has stored no files"))) {
      if (!request.integer("index").isPresent()) {
        request.sendDownload(program.known().id() + ".tar", stored);
        return;
      }
      TarArchiveInputStream tar = new TarArchiveInputStream(stored, UTF_8.name());
      int ahead = request.integer("index").get();
      for (ArchiveEntry entry; (entry = tar.getNextEntry()) != null; ahead--) {
        if (ahead == 0) {
          request.sendDownload(FileNames.last(entry.getName()), tar);
          return;
        }
      }
      throw new HttpError(404, "It has stored no such file");
    }
  }
}
