package io.yarnapp.core.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.LocalFiles;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live process as Linux shows it in {@code /proc}. */
public final class ProcEntry {
  /** Linux shows times in hundredths of a second, whatever its own tick. */
  private static final long TICK_MILLIS = 10;

  private static final String DELETED = " (deleted)";

  final String id;
  final String parent;
  final String session;
  final boolean hasTerminal;
  final long startTime;
  final long ownCpuMillis;

  /** Of those that it has waited for. */
  final long childrenCpuMillis;

  /** Takes the fields of {@code stat} that follow the command's name. */
  private ProcEntry(String id, List<String> fields) {
    this.id = id;
    parent = fields.get(1);
    session = fields.get(3);
    hasTerminal = !fields.get(4).equals("0");
    startTime = Long.parseLong(fields.get(19));
    ownCpuMillis = TICK_MILLIS * (Long.parseLong(fields.get(11)) + Long.parseLong(fields.get(12)));
    childrenCpuMillis =
        TICK_MILLIS * (Long.parseLong(fields.get(13)) + Long.parseLong(fields.get(14)));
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

  /** Tells this process from a later one with the same id. */
  String identity() {
    return id + " " + startTime;
  }

  Memory memory() {
    return new Memory(read(id, "status"));
  }

  boolean hasInEnvironment(String text) {
    return read(id, "environ").contains(text);
  }

  Path workingDirectory() {
    return target(Paths.get("/proc", id, "cwd"));
  }

  boolean hasOpen(List<Path> files) {
    try {
      return LocalFiles.children(Paths.get("/proc", id, "fd")).stream()
          .map(ProcEntry::target)
          .anyMatch(files::contains);
    } catch (IOException goneOrForeign) {
      return false;
    }
  }

  private static Path target(Path link) {
    try {
      Path target = Files.readSymbolicLink(link);
      String text = target.toString();
      return text.endsWith(DELETED)
          ? Paths.get(text.substring(0, text.length() - DELETED.length()))
          : target;
    } catch (IOException | InvalidPathException goneOrForeign) {
      return link;
    }
  }

  static @Nullable ProcEntry of(String id) {
    // The command's name comes in brackets and may hold anything.
    String stat = read(id, "stat");
    List<String> fields =
        Arrays.asList(stat.substring(stat.lastIndexOf(')') + 1).trim().split(" ", -1));
    return fields.size() < 20 || fields.get(0).equals("Z")
        ? null
        : new ProcEntry(stat.substring(0, stat.indexOf(' ')), fields);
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

  /** A process's physical memory in bytes, now and at its most. */
  static final class Memory {
    final long resident;
    final long peak;

    private Memory(String status) {
      resident = bytes(status, "\nVmRSS:");
      peak = bytes(status, "\nVmHWM:");
    }

    private static long bytes(String status, String label) {
      int at = status.indexOf(label);
      return at < 0
          ? 0
          : 1024
              * Long.parseLong(
                  status.substring(at + label.length(), status.indexOf("kB", at)).trim());
    }
  }
}
