package io.yarnapp.core;

import static java.util.Objects.requireNonNull;

import io.yarnapp.YarnAppException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Says by their names which settings are credentials, and so may stand in no stored file. */
public final class CredentialNames {
  /** The setting in which a site lists its own patterns. */
  public static final String SITE_PATTERNS = "hadoop.security.sensitive-config-keys";

  /** Hadoop's default patterns, and the credentials of its connectors that those leave out. */
  private static final String USUAL =
      "(?i)(secret|password|passwd|credential|token|\\.pass|(secret|api|private).?key)$"
          + "|^fs\\..*(secret|access|session|private|encryption).?(key(.?id)?|token)$"
          + "|oauth.*(secret|password|token)"
          + "|^fs\\.azure\\.sas\\.(fixed\\.token|.*\\.core\\.)";

  /** Hadoop's patterns for whole families, in which most settings only say how to log in. */
  private static final String FAMILIES =
      "^fs\\.(azure\\.(account\\.key|oauth2)|adl\\.oauth2|gs\\.(encryption|proxy|auth))";

  private static final String HOW_TO_LOG_IN =
      "keyprovider|\\.(type|provider|impl|class|endpoint|url|address|path|file|keyfile|enabled?)$";

  private final Pattern credentials;
  private final Pattern families;

  /** Takes the value of {@link #SITE_PATTERNS}, which may be empty. */
  public CredentialNames(String sitePatterns) {
    StringJoiner single = new StringJoiner("|").add("(?:" + USUAL + ")");
    StringJoiner open = new StringJoiner("|").add(FAMILIES);
    for (String pattern : sitePatterns.split("[,\\n]", -1)) {
      if (!pattern.trim().isEmpty()) {
        (pattern.trim().endsWith(".*") ? open : single).add("(?:" + pattern.trim() + ")");
      }
    }
    try {
      credentials = Pattern.compile(single.toString());
      families = Pattern.compile("^(?!.*(?:" + HOW_TO_LOG_IN + ")).*(?:" + open + ")");
    } catch (PatternSyntaxException e) {
      throw new YarnAppException(
          "Cannot use the setting " + SITE_PATTERNS + ": " + e.getDescription(), e);
    }
  }

  /** Returns those of the settings that are credentials. */
  public Map<String, String> among(Map<String, String> settings) {
    Map<String, String> found = new TreeMap<>();
    settings.forEach((name, value) -> {
      if (isCredential(name, value.trim())) {
        found.put(name, value);
        // In Hadoop a value may stand for another setting, which then is the credential.
        String other = value.trim().replaceFirst("^\\$\\{(.*)}$", "$1");
        if (value.contains("${") && settings.containsKey(other)) {
          found.put(other, requireNonNull(settings.get(other)));
        }
      }
    });
    return found;
  }

  private boolean isCredential(String name, String value) {
    // No credential has a long name, and patterns are slow on one.
    return name.length() < 500
        && (credentials.matcher(name).find() || families.matcher(name).find())
        && !name.equals(SITE_PATTERNS)
        && !name.endsWith("algorithm")
        && !value.matches("(?i)|true|false");
  }
}
