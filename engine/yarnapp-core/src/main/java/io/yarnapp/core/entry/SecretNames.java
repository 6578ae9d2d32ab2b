package io.yarnapp.core.entry;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names of the values that a submission needs and that no record holds. */
public final class SecretNames {
  public final List<String> secrets;
  public final List<String> variables;
  public final List<String> settings;

  /** Whether the spec ships a keytab. */
  public final boolean keytab;

  private SecretNames(
      Collection<String> secrets,
      Collection<String> variables,
      Collection<String> settings,
      boolean keytab) {
    this.secrets = Collections.unmodifiableList(new ArrayList<>(secrets));
    this.variables = Collections.unmodifiableList(new ArrayList<>(variables));
    this.settings = Collections.unmodifiableList(new ArrayList<>(settings));
    this.keytab = keytab;
  }

  SecretNames(Fields fields) {
    this(
        fields.list("secret"),
        fields.list("secretVariable"),
        fields.list("secretSetting"),
        fields.flag("keytab"));
  }

  static SecretNames of(AppSpec given, Set<String> credentials) {
    return new SecretNames(
        given.secrets().keySet(), given.secretVariables(), credentials, given.keytab().isPresent());
  }

  Fields toFields() {
    return new Fields()
        .putList("secret", secrets)
        .putList("secretVariable", variables)
        .putList("secretSetting", settings)
        .put("keytab", keytab ? true : null);
  }

  /** Returns them all, for a message. */
  public List<String> all() {
    List<String> names = new ArrayList<>(secrets);
    names.addAll(variables);
    names.addAll(settings);
    if (keytab) {
      names.add("its keytab");
    }
    return names;
  }

  /** Returns whether a caller's spec has all the values. */
  public boolean areAllIn(AppSpec given) {
    return missingFrom(given).isEmpty();
  }

  /** Returns those whose values a caller's spec lacks, for a message. */
  public List<String> missingFrom(AppSpec given) {
    return new SecretNames(
            without(secrets, given.secrets()),
            without(variables, given.environment()),
            without(settings, given.settings()),
            keytab && !given.keytab().isPresent())
        .all();
  }

  private static List<String> without(List<String> names, Map<String, String> values) {
    return names.stream().filter(name -> !values.containsKey(name)).collect(toList());
  }
}
