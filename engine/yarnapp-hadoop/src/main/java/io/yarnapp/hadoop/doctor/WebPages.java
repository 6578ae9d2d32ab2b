package io.yarnapp.hadoop.doctor;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Texts;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.hadoop.client.ClusterSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collection;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.web.URLConnectionFactory;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;

/** Reads the daemons' web pages as the session's user. */
final class WebPages {
  private final ClusterSession session;

  WebPages(ClusterSession session) {
    this.session = session;
  }

  /** Returns the settings that a daemon runs with. */
  Configuration settings(Collection<String> addresses) throws IOException {
    Configuration own = new Configuration(false);
    own.addResource(new ByteArrayInputStream(get(addresses, "/conf")), true);
    return own;
  }

  /** Returns the page from the first of the addresses that answers. */
  byte[] get(Collection<String> addresses, String page) throws IOException {
    IOException failure = new IOException("There is nobody to ask");
    for (String address : addresses) {
      URL url = URI.create(WebAppUtils.getHttpSchemePrefix(session.conf) + address + page).toURL();
      try {
        return HadoopUsers.as(session.user, session.conf, () -> read(url));
      } catch (IOException | UndeclaredThrowableException e) {
        failure =
            new IOException(
                "Cannot read " + url + ": " + Texts.cause(e.getCause() != null ? e.getCause() : e),
                e);
      }
    }
    throw failure;
  }

  private byte[] read(URL url) throws IOException, AuthenticationException {
    URLConnectionFactory connections =
        URLConnectionFactory.newDefaultURLConnectionFactory(3000, 3000, session.conf);
    try {
      URLConnection connection =
          connections.openConnection(url, ClusterConf.isSecure(session.conf));
      connection.setRequestProperty("Accept", "application/xml");
      return LocalFiles.drain(connection.getInputStream());
    } finally {
      connections.destroy();
    }
  }
}
