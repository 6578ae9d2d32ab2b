package io.yarnapp.tokens.hbase;

import com.google.auto.service.AutoService;
import io.yarnapp.hadoop.security.ServiceClient;
import io.yarnapp.hadoop.security.TokenProvider;
import io.yarnapp.hadoop.security.TokenRequest;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.security.token.Token;

/**
 * Gives {@code token("hbase")} a token of the cluster that the site's hbase-site.xml names. HBase
 * issues it to whoever calls, a proxied user too, and keeps no record of it: it can be neither
 * renewed nor cancelled.
 */
@AutoService(TokenProvider.class)
public final class HBaseTokenProvider implements TokenProvider {
  private static final String PACKAGE = "org.apache.hadoop.hbase.";

  @Override
  public String name() {
    return "hbase";
  }

  @Override
  public void fetch(TokenRequest request) throws IOException {
    ServiceClient client = request.client("HBASE", "hbase-site.xml");
    if (!client
        .conf()
        .getTrimmed("hbase.security.authentication", "")
        .equalsIgnoreCase("kerberos")) {
      throw client.unconfigured("hbase.security.authentication is not kerberos");
    }
    client.call(
        request.owner(),
        "HBase",
        () -> {
          Token<?> token = issue(client);
          Class<?> type = client.type(PACKAGE + "security.token.AuthenticationTokenIdentifier");
          Writable identifier = (Writable) type.getConstructor().newInstance();
          identifier.readFields(
              new DataInputStream(new ByteArrayInputStream(token.getIdentifier())));
          // Its service is the cluster's id, by which a client picks it.
          request.add(
              token.getService().toString(),
              token,
              (Long) type.getMethod("getIssueDate").invoke(identifier),
              (Long) type.getMethod("getExpirationDate").invoke(identifier));
          return token;
        });
  }

  private static Token<?> issue(ServiceClient client)
      throws IOException, ReflectiveOperationException {
    Configuration conf =
        (Configuration)
            client
                .type(PACKAGE + "HBaseConfiguration")
                .getMethod("create", Configuration.class)
                .invoke(null, client.conf());
    // By default the client tries for twenty minutes.
    conf.setInt("hbase.client.retries.number", 1);
    conf.setInt("hbase.client.operation.timeout", 10_000);
    conf.setInt("hbase.rpc.timeout", 10_000);
    conf.setInt("zookeeper.recovery.retry", 1);
    try (Closeable connection =
        (Closeable)
            client
                .type(PACKAGE + "client.ConnectionFactory")
                .getMethod("createConnection", Configuration.class)
                .invoke(null, conf)) {
      // The public method of HBase 3 would also put the token into the caller's login, whose next
      // connection would then get none.
      Method obtain =
          client
              .type(PACKAGE + "security.token.ClientTokenUtil")
              .getDeclaredMethod("obtainToken", client.type(PACKAGE + "client.Connection"));
      obtain.setAccessible(true);
      return (Token<?>) obtain.invoke(null, connection);
    }
  }
}
