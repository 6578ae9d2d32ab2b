package io.yarnapp.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Named values, with a form in ASCII that keeps any string intact. */
public final class Fields {
  private final Map<String, String> values = new LinkedHashMap<>();

  /** Reads what {@link #toBytes} wrote. */
  public static Fields parse(byte[] bytes) throws IOException {
    return read(new ByteArrayInputStream(bytes), Collections.<String>emptySet());
  }

  /** Reads the rest of a stream, without the lists and maps that have the names given. */
  public static Fields read(InputStream in, Set<String> skipped) throws IOException {
    Fields fields = new Fields();
    FieldSyntax.read(in, skipped, fields.values);
    return fields;
  }

  /** Writes the fields as ASCII text, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    FieldSyntax.write(values, out);
  }

  /** Returns what {@link #writeTo} writes. */
  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writeTo(bytes);
    return bytes.toByteArray();
  }

  /** Sets a field to a value's text, unless the value is null. */
  public Fields put(String name, @Nullable Object value) {
    if (value != null) {
      values.put(name, value.toString());
    }
    return this;
  }

  /** Copies all of another's fields. */
  public Fields putAll(Fields other) {
    values.putAll(other.values);
    return this;
  }

  /** Sets {@code name.0}, {@code name.1} and so on. */
  public Fields putList(String name, Collection<String> items) {
    int index = 0;
    for (String item : items) {
      put(name + "." + index++, item);
    }
    return this;
  }

  /** Sets {@code name.KEY} for each key. */
  public Fields putMap(String name, Map<String, ?> entries) {
    for (Map.Entry<String, ?> entry : entries.entrySet()) {
      put(name + "." + entry.getKey(), entry.getValue());
    }
    return this;
  }

  public Optional<String> optional(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** Returns a field that must be there. */
  public String text(String name) {
    String value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException("the field \"" + name + "\" is missing");
    }
    return value;
  }

  public long number(String name) {
    return Long.parseLong(text(name));
  }

  public int integer(String name) {
    return Integer.parseInt(text(name));
  }

  public boolean flag(String name) {
    return Boolean.parseBoolean(values.get(name));
  }

  public List<String> list(String name) {
    List<String> items = new ArrayList<>();
    for (String item; (item = values.get(name + "." + items.size())) != null; ) {
      items.add(item);
    }
    return items;
  }

  public Map<String, String> map(String name) {
    String prefix = name + ".";
    Map<String, String> entries = new TreeMap<>();
    for (String key : values.keySet()) {
      if (key.startsWith(prefix)) {
        entries.put(key.substring(prefix.length()), text(key));
      }
    }
    return Collections.unmodifiableMap(entries);
  }
}
