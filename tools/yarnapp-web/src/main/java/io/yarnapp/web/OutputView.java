package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.yarnapp.Channel;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Texts;
import io.yarnapp.core.reader.OutputRange;
import io.yarnapp.core.record.JournalReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;

/**
 * One stream of one attempt. Offsets count from its start, and no answer reads more than a part of
 * it.
 */
final class OutputView {
  private static final int TAIL_BYTES = 64 << 10;
  private static final int MAX_PART_BYTES = 256 << 10;
  private static final int SEARCH_BYTES = 16 << 20;
  private static final int MAX_MATCHES = 200;
  private static final int MAX_WANTED = 500;

  /** How much of a long line is shown on each side of a match. */
  private static final int CONTEXT = 120;

  private final Request request;
  private final OutputRange range;
  private final String fileName;

  OutputView(JournalReader program, Request request) throws IOException {
    this.request = request;
    Channel channel = Channel.valueOf(request.text("channel").toUpperCase(Locale.ROOT));
    int attempt = request.integer("attempt").orElse(program.known().claims().size());
    range = OutputRange.ofAttempt(program, channel, attempt);
    fileName = program.known().id() + "-" + attempt + "." + Texts.nameOf(channel) + ".txt";
  }

  /**
   * Returns bytes from an offset, or else the last ones. The page decodes them, since a part may
   * end within a character.
   */
  JsonObject part() throws IOException {
    long start =
        Math.min(
            range.length(),
            request.number("from").orElse(Math.max(0, range.length() - TAIL_BYTES)));
    JsonObject json = new JsonObject();
    json.addProperty("start", start);
    json.addProperty("size", range.length());
    json.addProperty(
        "bytes",
        Base64.getEncoder()
            .encodeToString(
                read(
                    start,
                    Math.min(MAX_PART_BYTES, request.integer("length").orElse(MAX_PART_BYTES)))));
    return json;
  }

  /** Finds a text, in either case, once in each line of the next part. */
  JsonObject search() throws IOException {
    String wanted = request.text("text");
    if (wanted.length() > MAX_WANTED) {
      throw new HttpError(400, "Search for at most " + MAX_WANTED + " characters");
    }
    long from = request.number("from").orElse(0L);
    // A match may reach into the next part.
    byte[] bytes = read(from, SEARCH_BYTES + wanted.getBytes(UTF_8).length - 1);
    Matcher match = EitherCase.find(wanted, bytes);
    // One character stands for one byte.
    String part = new String(bytes, ISO_8859_1);
    JsonArray matches = new JsonArray();
    int next = 0;
    while (matches.size() < MAX_MATCHES && next < part.length() && match.find(next)) {
      int first = Math.max(0, match.start() - CONTEXT);
      first += part.substring(first, match.start()).lastIndexOf('\n') + 1;
      String after = part.substring(match.end(), Math.min(part.length(), match.end() + CONTEXT));
      next = match.end() + (after.contains("\n") ? after.indexOf('\n') : after.length());
      JsonObject found = new JsonObject();
      found.addProperty("offset", from + first);
      found.addProperty(
          "line", new String(part.substring(first, next).getBytes(ISO_8859_1), UTF_8));
      matches.add(found);
    }
    JsonObject json = new JsonObject();
    json.add("matches", matches);
    json.addProperty(
        "next",
        Math.min(
            range.length(),
            from + (matches.size() < MAX_MATCHES ? Math.max(next, SEARCH_BYTES) : next)));
    json.addProperty("size", range.length());
    return json;
  }

  void download() throws IOException {
    try (InputStream in = range.open()) {
      request.sendDownload(fileName, in);
    }
  }

  private byte[] read(long from, int length) throws IOException {
    return LocalFiles.drain(range.skipping(from).first(length).open());
  }
}
