package io.yarnapp.hadoop.security;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.jspecify.annotations.Nullable;

/** What a {@link TokenProvider} knows of a run, and where it puts the tokens. */
public final class TokenRequest {
  final TokenContext context;
  final Credentials tokens = new Credentials();
  private @Nullable TokenLifetime lifetime;

  TokenRequest(TokenContext context) {
    this.context = context;
  }

  /** Returns the launcher's configuration. It is shared: copy it before any change. */
  public Configuration conf() {
    return context.conf;
  }

  /**
   * Returns whom the tokens are for, who may be a proxied user. The provider is called as this
   * user.
   */
  public UserGroupInformation owner() {
    return context.home.user;
  }

  /** Returns who holds the Kerberos ticket: the owner, or the scheduler that acts for the owner. */
  public UserGroupInformation login() {
    return Login.holderOf(owner());
  }

  /**
   * Finds the client that the site has of a service.
   *
   * @param product the start of its variables, as {@code HIVE} is of {@code HIVE_HOME} and {@code
   *     HIVE_CONF_DIR}
   * @param siteFile the name of its configuration file
   */
  public ServiceClient client(String product, String siteFile) throws IOException {
    return new ServiceClient(product, siteFile, context);
  }

  /**
   * Adds a token that nobody renews, with its times in milliseconds by its issuer's clock. The run
   * is stopped before it expires.
   */
  public void add(String alias, Token<?> token, long issued, long expires) {
    tokens.addToken(new Text(alias), token);
    boundBy(new TokenLifetime(issued, expires, Long.MAX_VALUE));
  }

  /** Takes the lifetime from a token that the ResourceManager renews, if it has dates. */
  void boundByMaxDate(Token<?> token, String renewIntervalSetting) throws IOException {
    Object identifier = token.decodeIdentifier();
    if (identifier instanceof AbstractDelegationTokenIdentifier) {
      AbstractDelegationTokenIdentifier dates = (AbstractDelegationTokenIdentifier) identifier;
      if (dates.getMaxDate() > dates.getIssueDate()) {
        boundBy(
            new TokenLifetime(
                dates.getIssueDate(),
                dates.getMaxDate(),
                conf().getLong(renewIntervalSetting, Duration.ofDays(1).toMillis())));
      }
    }
  }

  private void boundBy(TokenLifetime other) {
    lifetime = lifetime == null ? other : lifetime.and(other);
  }

  Optional<TokenLifetime> lifetime() {
    return Optional.ofNullable(lifetime);
  }
}
