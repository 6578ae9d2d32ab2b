package io.yarnapp.tokens.hive;

import io.yarnapp.hadoop.security.ServiceClient;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The site's metastore. It takes no proxy login: the ticket's holder names the owner, and must be
 * allowed to act for them.
 */
final class Metastore {
  private final ServiceClient client;
  private final UserGroupInformation login;
  private final Configuration conf;

  Metastore(ServiceClient client, UserGroupInformation login) {
    this.client = client;
    this.login = login;
    conf = client.conf();
  }

  boolean isSecured() {
    return !addresses().isEmpty() && Boolean.parseBoolean(setting("sasl.enabled"));
  }

  HiveToken issue(String owner) throws IOException {
    return call((type, metastore) -> {
      String encoded =
          (String)
              type.getMethod("getDelegationToken", String.class, String.class)
                  .invoke(metastore, owner, login.getShortUserName());
      // Only a renewal tells when it expires.
      long expires =
          (Long) type.getMethod("renewDelegationToken", String.class).invoke(metastore, encoded);
      HiveToken issued = new HiveToken(encoded).expiringBy(expires);
      // A client picks the token whose service is its signature.
      issued.token.setService(new Text(setting("token.signature")));
      return issued;
    });
  }

  void cancel(String encoded) throws IOException {
    call((type, metastore) ->
        type.getMethod("cancelDelegationToken", String.class).invoke(metastore, encoded));
  }

  private <T> T call(Call<T> call) throws IOException {
    return client.call(
        login,
        "the metastore " + addresses(),
        () -> {
          Class<?> type = client.type("org.apache.hadoop.hive.metastore.HiveMetaStoreClient");
          Object metastore = connect(type);
          try {
            return call.on(type, metastore);
          } finally {
            type.getMethod("close").invoke(metastore);
          }
        });
  }

  private Object connect(Class<?> type) throws ReflectiveOperationException {
    Configuration brief = new Configuration(conf);
    for (String prefix : Arrays.asList("hive.metastore.", "metastore.")) {
      brief.set(prefix + "connect.retries", "1");
      brief.set(prefix + "client.connect.retry.delay", "0s");
      brief.set(prefix + "client.connection.timeout", "10s");
      brief.set(prefix + "client.socket.timeout", "10s");
    }
    try {
      return type.getConstructor(Configuration.class).newInstance(brief);
    } catch (NoSuchMethodException hive2) {
      Class<?> hiveConf = client.type("org.apache.hadoop.hive.conf.HiveConf");
      return type.getConstructor(hiveConf)
          .newInstance(
              hiveConf
                  .getConstructor(Configuration.class, Class.class)
                  .newInstance(brief, hiveConf));
    }
  }

  private String addresses() {
    return conf.getTrimmed("metastore.thrift.uris", setting("uris"));
  }

  /** Since Hive 3 each setting has two names, of which the shorter wins. */
  private String setting(String name) {
    return conf.getTrimmed("metastore." + name, conf.getTrimmed("hive.metastore." + name, ""));
  }

  private interface Call<T> {
    T on(Class<?> type, Object metastore) throws IOException, ReflectiveOperationException;
  }
}
