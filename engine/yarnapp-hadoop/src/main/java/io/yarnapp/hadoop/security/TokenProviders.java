package io.yarnapp.hadoop.security;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.hadoop.ClusterConf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;

/** The providers that every run has, and those on the class path, which a spec has to ask for. */
public final class TokenProviders {
  static final List<TokenProvider> ALWAYS =
      Collections.unmodifiableList(
          Arrays.asList(new FileSystemTokens(), new ResourceManagerToken(), new HistoryToken()));

  private TokenProviders() {}

  public static List<TokenProvider> onClassPath() {
    List<TokenProvider> found = new ArrayList<>();
    ServiceLoader.load(TokenProvider.class, TokenProvider.class.getClassLoader())
        .forEach(found::add);
    return found;
  }

  /** Refuses a spec that asks a secure cluster for a token which no provider gives. */
  public static void check(AppSpec spec, Configuration conf) {
    if (ClusterConf.isSecure(conf)) {
      spec.tokens().forEach(TokenProviders::named);
    }
  }

  static TokenProvider named(String name) {
    List<TokenProvider> found =
        onClassPath().stream().filter(provider -> provider.name().equals(name)).collect(toList());
    if (found.isEmpty()) {
      throw new Refusal(
          "the provider of the token \""
              + name
              + "\" is not on the class path; add io.yarnapp:yarnapp-tokens-"
              + name);
    } else if (found.size() > 1) {
      throw new Refusal(
          String.format(
              "two token providers are named \"%s\"; remove one: %s, %s",
              name, found.get(0).getClass().getName(), found.get(1).getClass().getName()));
    }
    return found.get(0);
  }
}
