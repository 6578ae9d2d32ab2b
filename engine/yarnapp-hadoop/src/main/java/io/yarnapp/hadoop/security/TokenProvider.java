package io.yarnapp.hadoop.security;

import io.yarnapp.core.dispatch.TokenNames;
import java.io.IOException;
import org.apache.hadoop.security.Credentials;

/**
 * Gets one service's tokens for a run. Providers are found through {@link java.util.ServiceLoader},
 * so the constructor must be cheap and must not need the service's client.
 *
 * <p>It is called only under Kerberos, from any thread: in the launcher's JVM for each submission,
 * and in a container to replace the tokens of a run that has shipped a keytab. Containers get the
 * provider's package and nothing else of its jar.
 */
public interface TokenProvider extends TokenNames.Named {
  /**
   * Adds the owner's tokens to the request.
   *
   * @throws IOException if the service does not answer, or says no
   * @throws io.yarnapp.core.Refusal if its client or its settings are missing
   */
  void fetch(TokenRequest request) throws IOException;

  /**
   * Cancels tokens that {@link #fetch} gave, in the same launcher, once their application has
   * ended. It is for those that YARN cannot cancel.
   */
  default void cancel(TokenRequest request, Credentials tokens) throws IOException {}
}
