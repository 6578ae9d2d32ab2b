package io.yarnapp.core;

import java.util.regex.Pattern;

/**
 * The names of the users for whom a launcher acts. They become part of paths, and of a container's
 * environment.
 */
public final class UserNames {
  private static final Pattern FORM = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@-]{0,254}");

  private UserNames() {}

  public static String checked(String name) {
    if (!FORM.matcher(name).matches()) {
      throw new Refusal(
          "this is not a valid proxy user: \""
              + Texts.oneLine(name)
              + "\"; give the short name, of letters, digits and _.@-");
    }
    return name;
  }
}
