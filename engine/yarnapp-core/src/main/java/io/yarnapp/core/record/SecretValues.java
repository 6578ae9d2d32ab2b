package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Fields;
import io.yarnapp.core.entry.SecretNames;
import io.yarnapp.core.entry.Workload;
import java.util.HashMap;
import java.util.Map;

/** The values that a run's record has only the names of. They reach its supervisor another way. */
public final class SecretValues {
  public static final SecretValues NONE = new SecretValues(new Fields());

  public final Map<String, String> secrets;
  public final Map<String, String> variables;
  public final Map<String, String> settings;

  private SecretValues(Fields fields) {
    secrets = fields.map("secret");
    variables = fields.map("variable");
    settings = fields.map("setting");
  }

  /** Takes what the record calls for and no more: the spec may be that of a later caller. */
  public static SecretValues of(Workload run, AppSpec given) {
    Fields fields = new Fields();
    SecretNames names = run.secretNames();
    names.secrets.forEach(name -> fields.put("secret." + name, given.secrets().get(name)));
    names.variables.forEach(name -> fields.put("variable." + name, given.environment().get(name)));
    names.settings.forEach(name -> fields.put("setting." + name, given.settings().get(name)));
    return new SecretValues(fields);
  }

  /** Reads what {@link #toMap} returned, among any other entries. */
  public static SecretValues fromMap(Map<String, String> all) {
    Fields fields = new Fields();
    all.forEach(fields::put);
    return new SecretValues(fields);
  }

  /** Returns all the values, each under its kind and its name. */
  public Map<String, String> toMap() {
    Map<String, String> all = new HashMap<>();
    secrets.forEach((name, value) -> all.put("secret." + name, value));
    variables.forEach((name, value) -> all.put("variable." + name, value));
    settings.forEach((name, value) -> all.put("setting." + name, value));
    return all;
  }
}
