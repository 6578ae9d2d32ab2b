package io.yarnapp.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/** A cluster's Kerberos server, in this JVM, with a keytab for each user who is asked for. */
final class Kdc implements AutoCloseable {
  static final String REALM = "EXAMPLE.COM";

  /** The one principal of all daemons. */
  static final String SERVICE = Site.SUPERUSER + "/localhost";

  static final String WEB = "HTTP/" + Ports.HOST;

  private final Path folder;
  private final MiniKdc server;
  private final Map<String, UserGroupInformation> logins = new ConcurrentHashMap<>();
  private final Timer relogins = new Timer("yarnapp-cluster-logins", true);

  Kdc(Path directory, Duration ticketLifetime) throws IOException {
    folder = Files.createDirectories(folder(directory));
    Properties conf = MiniKdc.createConf();
    conf.setProperty(MiniKdc.KDC_BIND_ADDRESS, Ports.HOST);
    conf.setProperty(MiniKdc.KDC_PORT, Ports.freeAddress().replaceFirst(".*:", ""));
    conf.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    conf.setProperty(MiniKdc.MAX_TICKET_LIFETIME, Long.toString(ticketLifetime.toMillis() / 1000));
    try {
      server = new MiniKdc(conf, folder.toFile());
      server.start();
      server.createPrincipal(serviceKeytab(directory).toFile(), SERVICE, WEB, "HTTP/localhost");
    } catch (Exception e) {
      throw new IOException("Cannot start the KDC: " + e.getMessage(), e);
    }
    Files.copy(Paths.get(System.getProperty(MiniKdc.JAVA_SECURITY_KRB5_CONF)), krb5Conf(directory));
    relogins.schedule(
        new TimerTask() {
          @Override
          public void run() {
            logins.values().forEach(Kdc::relogin);
          }
        },
        0,
        250);
  }

  static Path krb5Conf(Path directory) {
    return folder(directory).resolve("krb5.conf");
  }

  static Path serviceKeytab(Path directory) {
    return folder(directory).resolve(Site.SUPERUSER + ".keytab");
  }

  static String principal(String user) {
    return (user.equals(Site.SUPERUSER) ? SERVICE : user) + "@" + REALM;
  }

  synchronized Path keytab(String user) throws IOException {
    Path file = folder.resolve(user + ".keytab");
    try {
      if (!Files.exists(file)) {
        server.createPrincipal(file.toFile(), user);
      }
      return file;
    } catch (Exception e) {
      throw new IOException("Cannot create the principal " + user, e);
    }
  }

  synchronized UserGroupInformation login(String user) throws IOException {
    UserGroupInformation login = logins.get(user);
    if (login == null) {
      login =
          UserGroupInformation.loginUserFromKeytabAndReturnUGI(
              principal(user), keytab(user).toString());
      logins.put(user, login);
    }
    return login;
  }

  /** Does what {@code kinit -k} does. */
  void writeTicketCache(String user, Path file) throws IOException {
    try {
      KrbClient client = new KrbClient(folder.toFile());
      client.init();
      Path draft = file.resolveSibling(file.getFileName() + ".new");
      client.storeTicket(client.requestTgt(principal(user), keytab(user).toFile()), draft.toFile());
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (KrbException e) {
      throw new IOException("Cannot get a ticket for " + user, e);
    }
  }

  private static Path folder(Path directory) {
    return directory.resolve("kdc");
  }

  private static void relogin(UserGroupInformation user) {
    try {
      user.checkTGTAndReloginFromKeytab();
    } catch (IOException e) {
      org.slf4j.LoggerFactory.getLogger(Kdc.class).warn("Cannot log in again as {}", user, e);
    }
  }

  @Override
  public void close() {
    relogins.cancel();
    server.stop();
  }
}
