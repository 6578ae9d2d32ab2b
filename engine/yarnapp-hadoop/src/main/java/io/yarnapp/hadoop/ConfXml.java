package io.yarnapp.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;

/**
 * Writes a Hadoop configuration file. Hadoop's own writer loads an XSLT engine, and lets through
 * characters that make the whole file unreadable.
 */
public final class ConfXml {
  private ConfXml() {}

  /** Returns the file's bytes, without any value that XML cannot hold. */
  public static byte[] of(Map<String, String> values) {
    StringBuilder xml =
        new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n");
    values.forEach(
        (name, value) -> {
          if (name.codePoints().allMatch(ConfXml::isLegal)
              && value.codePoints().allMatch(ConfXml::isLegal)) {
            xml.append("<property><name>").append(escaped(name)).append("</name><value>");
            xml.append(escaped(value)).append("</value></property>\n");
          }
        });
    return xml.append("</configuration>\n").toString().getBytes(UTF_8);
  }

  private static boolean isLegal(int c) {
    return c == '\t'
        || c == '\n'
        || c == '\r'
        || (c >= ' ' && c < 0xD800)
        || (c >= 0xE000 && c < 0xFFFE)
        || c > 0xFFFF;
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\r", "&#13;");
  }
}
