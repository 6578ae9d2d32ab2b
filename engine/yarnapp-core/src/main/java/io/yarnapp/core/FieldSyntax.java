package io.yarnapp.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;
import java.util.Set;

/**
 * The part of the syntax of {@link Properties} that its own writer uses: one ASCII line a field.
 * That class holds several escaped copies of a value, each up to six times its size, and cannot
 * pass over one.
 */
final class FieldSyntax {
  private final InputStream in;
  private final byte[] buffer = new byte[4096];
  private int position;
  private int filled;

  private FieldSyntax(InputStream in) {
    this.in = in;
  }

  static void write(Map<String, String> fields, OutputStream to) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(new Unflushed(to), ISO_8859_1), 1024);
    for (Map.Entry<String, String> field : fields.entrySet()) {
      escape(field.getKey(), true, out);
      out.write('=');
      escape(field.getValue(), false, out);
      out.write('\n');
    }
    out.flush();
  }

  private static void escape(String text, boolean name, Writer out) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        out.write("\\n");
      } else if (c < ' ' || c > '~') {
        out.write("\\u");
        out.write(Integer.toHexString(0x10000 | c), 1, 4);
      } else {
        if (c == '\\' || (name ? " =:#!".indexOf(c) >= 0 : c == ' ' && i == 0)) {
          out.write('\\');
        }
        out.write(c);
      }
    }
  }

  /** Reads to the stream's end, and keeps nothing of the lists and maps that are to be skipped. */
  static void read(InputStream from, Set<String> skipped, Map<String, String> into)
      throws IOException {
    FieldSyntax syntax = new FieldSyntax(from);
    while (syntax.peek() >= 0) {
      if (syntax.peek() == '#') {
        syntax.skipLine();
        continue;
      }
      String name = syntax.textUpTo('=');
      if (skipped.contains(name.substring(0, Math.max(0, name.indexOf('.'))))) {
        syntax.skipLine();
      } else {
        into.put(name, syntax.textUpTo('\n'));
      }
    }
  }

  private void skipLine() throws IOException {
    while (take() != '\n') {}
  }

  private String textUpTo(char end) throws IOException {
    StringBuilder text = new StringBuilder();
    for (char c = take(); c != end; c = take()) {
      text.append(c == '\\' ? escaped() : c);
    }
    return text.toString();
  }

  private char escaped() throws IOException {
    char c = take();
    if (c != 'u') {
      int control = "tnfr".indexOf(c);
      return control < 0 ? c : "\t\n\f\r".charAt(control);
    }
    int code = 0;
    for (int i = 0; i < 4; i++) {
      code = code << 4 | Character.digit(take(), 16);
    }
    return (char) code;
  }

  private char take() throws IOException {
    if (peek() < 0) {
      throw new IllegalArgumentException("its last line is cut short");
    }
    return (char) (buffer[position++] & 0xff);
  }

  private int peek() throws IOException {
    if (position == filled) {
      position = 0;
      filled = Math.max(0, in.read(buffer));
    }
    return position < filled ? buffer[position] & 0xff : -1;
  }

  /**
   * Keeps the writer's flush from the stream below. On HDFS that would cost a call to the NameNode
   * and one to each DataNode.
   */
  private static final class Unflushed extends FilterOutputStream {
    Unflushed(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void flush() {}
  }
}
