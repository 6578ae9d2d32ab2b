package io.yarnapp.tokens.hive;

import com.google.auto.service.AutoService;
import io.yarnapp.hadoop.security.ServiceClient;
import io.yarnapp.hadoop.security.TokenProvider;
import io.yarnapp.hadoop.security.TokenRequest;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;

/**
 * Gives {@code token("hive")} a token of each of the two servers that the site's hive-site.xml
 * secures with Kerberos.
 */
@AutoService(TokenProvider.class)
public final class HiveTokenProvider implements TokenProvider {
  private static final String METASTORE_ALIAS = "hive.metastore";

  /** The JDBC driver looks for this name in the token file. */
  private static final String SERVER_ALIAS = "hive";

  @Override
  public String name() {
    return "hive";
  }

  @Override
  public void fetch(TokenRequest request) throws IOException {
    ServiceClient client = clientOf(request);
    Metastore metastore = new Metastore(client, request.login());
    HiveServer server = new HiveServer(client, request.login());
    if (!metastore.isSecured() && !server.isSecured()) {
      throw client.unconfigured(
          "the settings name no metastore with SASL (hive.metastore.uris) and no HiveServer2 with Kerberos");
    }
    String owner = request.owner().getShortUserName();
    if (metastore.isSecured()) {
      metastore.issue(owner).addTo(request, METASTORE_ALIAS);
    }
    if (server.isSecured()) {
      server.issue(owner).addTo(request, SERVER_ALIAS);
    }
  }

  @Override
  public void cancel(TokenRequest request, Credentials tokens) throws IOException {
    ServiceClient client = clientOf(request);
    Token<?> ofMetastore = tokens.getToken(new Text(METASTORE_ALIAS));
    if (ofMetastore != null) {
      new Metastore(client, request.login()).cancel(ofMetastore.encodeToUrlString());
    }
    Token<?> ofServer = tokens.getToken(new Text(SERVER_ALIAS));
    if (ofServer != null) {
      new HiveServer(client, request.login()).cancel(ofServer.encodeToUrlString());
    }
  }

  private static ServiceClient clientOf(TokenRequest request) throws IOException {
    return request.client("HIVE", "hive-site.xml");
  }
}
