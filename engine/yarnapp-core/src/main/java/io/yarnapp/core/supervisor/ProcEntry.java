package io.yarnapp.core.supervisor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live process as Linux shows it in {@code /proc}. */
public final class ProcEntry {
  final String id;
  final String parent;
  private final String startTime;

  private ProcEntry(String id, String parent, String startTime) {
    this.id = id;
    this.parent = parent;
    this.startTime = startTime;
  }

  /** Returns the command lines of this JVM's ancestors that its process namespace shows. */
  public static List<String> ancestorCommands() {
    List<String> commands = new ArrayList<>();
    for (ProcEntry at = of("self"); at != null; at = of(at.parent)) {
      commands.add(read(at.parent, "cmdline"));
    }
    return commands;
  }

  static List<ProcEntry> all() {
    List<ProcEntry> all = new ArrayList<>();
    String[] names = new File("/proc").list();
    for (String name : names == null ? new String[0] : names) {
      ProcEntry entry = Character.isDigit(name.charAt(0)) ? of(name) : null;
      if (entry != null) {
        all.add(entry);
      }
    }
    return all;
  }

  boolean isOlderThan(ProcEntry other) {
    return Long.parseLong(startTime) < Long.parseLong(other.startTime);
  }

  /** Tells this process from a later one with the same id. */
  String identity() {
    return id + " " + startTime;
  }

  boolean hasInEnvironment(String text) {
    return read(id, "environ").contains(text);
  }

  static @Nullable ProcEntry of(String id) {
    // The command's name comes in brackets and may hold anything.
    String stat = read(id, "stat");
    List<String> fields =
        Arrays.asList(stat.substring(stat.lastIndexOf(')') + 1).trim().split(" ", -1));
    return fields.size() < 20 || fields.get(0).equals("Z")
        ? null
        : new ProcEntry(id, fields.get(1), fields.get(19));
  }

  private static String read(String id, String file) {
    // Unlike a channel, a plain stream works on a thread that has been interrupted.
    try (InputStream in = new FileInputStream("/proc/" + id + "/" + file)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[2048];
      for (int count; (count = in.read(buffer)) > 0; ) {
        bytes.write(buffer, 0, count);
      }
      return new String(bytes.toByteArray(), ISO_8859_1);
    } catch (IOException goneOrForeign) {
      return "";
    }
  }
}
