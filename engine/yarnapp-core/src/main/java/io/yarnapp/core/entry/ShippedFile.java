package io.yarnapp.core.entry;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A file that a container needs, at a location that the container can read. */
public final class ShippedFile {
  /** What the container does with it. */
  public enum Kind {
    /** Puts it on the program's class path. */
    JAR,
    /** Copies it into the program's working directory. */
    FILE,
    /** Unpacks it into the program's working directory. */
    ARCHIVE,

    /** Gives it to the program as standard input. */
    INPUT,
    /** Needs it to run the supervisor. */
    ENGINE
  }

  public final Kind kind;
  public final String name;
  public final String location;

  public ShippedFile(Kind kind, String name, String location) {
    this.kind = kind;
    this.name = name;
    this.location = location;
  }

  /** Returns what its owner knows it as. Format 1 has no name for a jar. */
  public String shownName() {
    return name.isEmpty() ? storedName() : name;
  }

  /** Returns the last part of the location. */
  public String storedName() {
    return location.substring(location.lastIndexOf('/') + 1);
  }

  static void write(Fields fields, String field, List<ShippedFile> shippedFiles) {
    fields.putList(
        field,
        shippedFiles.stream().map(s -> s.kind + "/" + s.name + "/" + s.location).collect(toList()));
  }

  static List<ShippedFile> read(Fields fields, String field) {
    List<ShippedFile> shippedFiles = new ArrayList<>();
    for (String line : fields.list(field)) {
      String[] parts = line.split("/", 3);
      // Format 1 has a kind of its own for some zips.
      Kind kind = parts[0].equals("ZIP") ? Kind.ARCHIVE : Kind.valueOf(parts[0]);
      shippedFiles.add(new ShippedFile(kind, parts[1], parts[2]));
    }
    return Collections.unmodifiableList(shippedFiles);
  }
}
