package io.yarnapp.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.Map;
import java.util.Set;

/**
 * Writes a Hadoop configuration file. Hadoop's own writer loads an XSLT engine, and lets through
 * characters that make the whole file unreadable.
 */
public final class ConfXml {
  private ConfXml() {}

  /** Returns the file's bytes, without any value that XML cannot hold. */
  public static byte[] of(Map<String, String> values, Set<String> finals) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(values, finals, bytes);
    return bytes.toByteArray();
  }

  /** As {@link #of}, with no copy in memory. The settings that have the names given are final. */
  public static void write(Map<String, String> values, Set<String> finals, OutputStream to)
      throws IOException {
    java.io.Writer xml = new BufferedWriter(new OutputStreamWriter(to, UTF_8));
    xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n");
    for (Map.Entry<String, String> entry : values.entrySet()) {
      if (entry.getKey().codePoints().allMatch(ConfXml::isLegal)
          && entry.getValue().codePoints().allMatch(ConfXml::isLegal)) {
        xml.write("<property><name>");
        escape(entry.getKey(), xml);
        xml.write("</name><value>");
        escape(entry.getValue(), xml);
        xml.write(finals.contains(entry.getKey()) ? "</value><final>true</final>" : "</value>");
        xml.write("</property>\n");
      }
    }
    xml.write("</configuration>\n");
    xml.flush();
  }

  private static boolean isLegal(int c) {
    return c == '\t'
        || c == '\n'
        || c == '\r'
        || (c >= ' ' && c < 0xD800)
        || (c >= 0xE000 && c < 0xFFFE)
        || c > 0xFFFF;
  }

  private static void escape(String text, java.io.Writer xml) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ("&<>\r".indexOf(c) >= 0) {
        xml.write("&#" + (int) c + ";");
      } else {
        xml.write(c);
      }
    }
  }
}
