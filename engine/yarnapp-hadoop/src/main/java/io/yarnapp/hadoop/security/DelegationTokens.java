package io.yarnapp.hadoop.security;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;

/** The delegation tokens of one submission, from each of its providers. */
public final class DelegationTokens {
  /** The provider of the token without which the record is out of reach. */
  public static final String OF_RECORD = FileSystemTokens.NAME;

  /** The clients of other services may wait for minutes. */
  private static final long SERVICE_MILLIS = 60_000;

  public final Credentials all = new Credentials();
  private final TokenContext context;
  private final Map<TokenProvider, Credentials> ofServices = new LinkedHashMap<>();

  private DelegationTokens(TokenContext context) {
    this.context = context;
  }

  /** Returns new tokens, which no other run shares. A bearer of tokens can only pass its own on. */
  public static DelegationTokens fetch(TokenContext context) throws IOException {
    DelegationTokens tokens = new DelegationTokens(context);
    if (ClusterConf.isSecure(context.conf) && !Login.hasTicket(context.home.user)) {
      tokens.passOn();
    } else if (ClusterConf.isSecure(context.conf)) {
      for (TokenProvider provider : TokenProviders.ALWAYS) {
        tokens.keep(provider.name(), ask(provider, context));
      }
      for (String service : context.run.spec().tokens()) {
        tokens.fetchFrom(TokenProviders.named(service));
      }
    }
    return tokens;
  }

  private void fetchFrom(TokenProvider service) throws IOException {
    try {
      TokenRequest request = Threads.within(SERVICE_MILLIS, () -> ask(service, context));
      keep(service.name(), request);
      ofServices.put(service, request.tokens);
    } catch (IOException | Refusal e) {
      cancel();
      String reason = "cannot get the token \"" + service.name() + "\": " + Texts.cause(e);
      if (e instanceof Refusal || !(context.run instanceof RunRecord)) {
        // A launch would wait for a pool that cannot start as it does for a ResourceManager.
        throw new Refusal(reason, e);
      }
      throw new IOException(reason, e);
    }
  }

  private void passOn() throws IOException {
    all.addAll(delegable(context.home.user.getCredentials()));
    Map<String, TokenLifetime> lifetimes = TokenLifetime.allIn(all);
    for (String service : context.run.spec().tokens()) {
      if (!lifetimes.containsKey(service)) {
        throw new Refusal(
            "a program with no Kerberos ticket can pass on only its own tokens; ask for the token \""
                + service
                + "\" in its own spec too");
      }
    }
    String service = context.home.fs.getCanonicalServiceName();
    Token<?> token = service == null ? null : all.getToken(new Text(service));
    if (token != null && !lifetimes.containsKey(OF_RECORD)) {
      TokenRequest request = new TokenRequest(context);
      FileSystemTokens.bound(request, token);
      keep(OF_RECORD, request);
    }
  }

  private void keep(String provider, TokenRequest request) {
    all.addAll(request.tokens);
    request.lifetime().ifPresent(lifetime -> lifetime.addTo(all, provider));
  }

  private static TokenRequest ask(TokenProvider provider, TokenContext context) throws IOException {
    TokenRequest request = new TokenRequest(context);
    return HadoopUsers.as(
        request.owner(),
        context.conf,
        () -> {
          provider.fetch(request);
          return request;
        });
  }

  /** Returns the names of the providers that every run has. */
  public static List<String> usualProviders() {
    return TokenProviders.ALWAYS.stream().map(TokenProvider::name).collect(toList());
  }

  /** In a container: returns one provider's new tokens. */
  public static Credentials refresh(String name, TokenContext context) throws IOException {
    TokenProvider provider =
        TokenProviders.ALWAYS.stream()
            .filter(usual -> usual.name().equals(name))
            .findAny()
            .orElseGet(() -> TokenProviders.named(name));
    return Threads.within(SERVICE_MILLIS, () -> ask(provider, context)).tokens;
  }

  /** Returns whether {@link #cancel} has anything to do. */
  public boolean needCancelling() {
    return !ofServices.isEmpty();
  }

  /** Cancels those that YARN does not. One that stays expires by itself. */
  public void cancel() {
    ofServices.forEach((provider, tokens) -> {
      try {
        Threads.within(
            SERVICE_MILLIS,
            () -> {
              provider.cancel(new TokenRequest(context), tokens);
              return true;
            });
      } catch (IOException | RuntimeException e) {
        Log.recovered("The token \"" + provider.name() + "\" stays until it expires", e);
      }
    });
  }

  /** Leaves out secrets, and tokens with which the bearer could pass for a master or a task. */
  public static Credentials delegable(Credentials all) {
    Credentials kept = new Credentials();
    all.getTokenMap()
        .forEach((alias, token) -> {
          if (!token.getKind().toString().matches("YARN_AM_RM_TOKEN|mapreduce\\.job")) {
            kept.addToken(alias, token);
          }
        });
    TokenLifetime.allIn(all).forEach((provider, lifetime) -> lifetime.addTo(kept, provider));
    return kept;
  }

  /** Returns the form of a token file, which is also that of a container's launch. */
  public static byte[] bytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }
}
