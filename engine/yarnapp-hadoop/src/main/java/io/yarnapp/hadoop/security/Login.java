package io.yarnapp.hadoop.security;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.UserNames;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.internal.Settings;
import java.io.File;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.jspecify.annotations.Nullable;

/** The user whom a launcher acts as, kept logged in. The JVM's own login user stays who it is. */
public final class Login implements AutoCloseable {
  private static final String RELOGIN_SECONDS = "hadoop.kerberos.min.seconds.before.relogin";
  private static final ScheduledThreadPoolExecutor RELOGINS = Threads.timer(1, "login");

  public final UserGroupInformation user;
  private final boolean own;
  private final @Nullable Future<?> relogins;

  /** Logs in as the settings say, and takes them out of the configuration, which travels. */
  public Login(Configuration conf) throws IOException {
    String principal = take(conf, Settings.PRINCIPAL);
    String keytab = take(conf, Settings.KEYTAB);
    String proxied = take(conf, Settings.PROXY_USER);
    if (principal.isEmpty() != keytab.isEmpty()) {
      throw new Refusal(
          "a principal and a keytab go together; give both or neither: " + principal + keytab);
    }
    UserGroupInformation real;
    if (ClusterConf.isSecure(conf)) {
      enableKerberos(conf);
      real = keytab.isEmpty() ? fromCaller() : fromKeytab(principal, keytab, conf);
    } else if (keytab.isEmpty()) {
      real = UserGroupInformation.getCurrentUser();
    } else {
      throw new Refusal(
          "the cluster does not use Kerberos (hadoop.security.authentication), so it cannot know the principal "
              + principal);
    }
    own = !keytab.isEmpty() || !proxied.isEmpty();
    UserGroupInformation holder = holderOf(real);
    user =
        proxied.isEmpty()
            ? real
            : UserGroupInformation.createProxyUser(UserNames.checked(proxied), holder);
    long period = Math.max(1, conf.getLong(RELOGIN_SECONDS, 60) / 2);
    relogins =
        holder.hasKerberosCredentials()
            ? RELOGINS.scheduleWithFixedDelay(() -> relogin(holder), period, period, SECONDS)
            : null;
  }

  /** Acts for another user on the strength of a login, which stays open. */
  public Login(Login launchers, String name, Configuration conf) {
    UserGroupInformation holder = holderOf(launchers.user);
    if (ClusterConf.isSecure(conf) && !hasTicket(holder)) {
      // Hadoop would take each call for one of the token's owner.
      throw new Refusal(
          "that takes a Kerberos ticket, and " + launchers.user.getUserName() + " has only tokens");
    }
    own = !name.equals(holder.getShortUserName());
    user = own ? UserGroupInformation.createProxyUser(name, holder) : holder;
    relogins = null;
  }

  /** Returns whether Hadoop issues tokens to this user. It issues none to the bearer of a token. */
  public static boolean hasTicket(UserGroupInformation user) {
    return holderOf(user).hasKerberosCredentials();
  }

  /** Returns whether one user acts for another. A program on a secure cluster only seems to. */
  public static boolean isProxy(UserGroupInformation user, Configuration conf) {
    return user.getRealUser() != null && (!ClusterConf.isSecure(conf) || hasTicket(user));
  }

  static UserGroupInformation holderOf(UserGroupInformation user) {
    return user.getRealUser() != null ? user.getRealUser() : user;
  }

  static UserGroupInformation fromKeytab(String principal, String keytab, Configuration conf)
      throws IOException {
    File file = new File(keytab).getAbsoluteFile();
    checkReadable(file);
    String name = SecurityUtil.getServerPrincipal(principal, "");
    try {
      return UserGroupInformation.loginUserFromKeytabAndReturnUGI(name, file.toString());
    } catch (IOException e) {
      // The JDK says "Unable to obtain password" of a keytab that lacks the principal.
      throw new Refusal(
          String.format(
              "the login as %s failed; check that \"klist -kt %s\" lists it and that the KDC answers: %s",
              name, file, Texts.cause(e.getCause() != null ? e.getCause() : e)),
          e);
    }
  }

  static void checkReadable(File keytab) {
    if (!keytab.isFile() || !keytab.canRead()) {
      throw new Refusal("the keytab is missing or unreadable: " + keytab);
    }
  }

  private static UserGroupInformation fromCaller() throws IOException {
    UserGroupInformation caller = UserGroupInformation.getCurrentUser();
    if (hasTicket(caller) || !caller.getTokens().isEmpty()) {
      return caller;
    }
    if (caller.equals(UserGroupInformation.getLoginUser())) {
      // The JVM may have logged in before it knew of Kerberos.
      UserGroupInformation cached = UserGroupInformation.getUGIFromTicketCache(null, null);
      if (cached.hasKerberosCredentials()) {
        return cached;
      }
    }
    boolean foreign =
        Objects.toString(System.getenv("KRB5CCNAME"), "").matches("(?!FILE:)[A-Z]+:.*");
    throw new Refusal(
        String.format(
            "the cluster uses Kerberos, and %s has no valid ticket%s; run kinit, or give --principal and --keytab (%s, %s)",
            caller.getUserName(),
            foreign ? " in a file, the only kind of KRB5CCNAME that Java reads" : "",
            Settings.PRINCIPAL,
            Settings.KEYTAB));
  }

  private static synchronized void enableKerberos(Configuration conf) {
    if (!UserGroupInformation.isSecurityEnabled()) {
      configureJvm(conf);
    }
  }

  /**
   * Hadoop keeps its security settings for the whole JVM, and by itself looks only on the class
   * path.
   */
  public static void configureJvm(Configuration conf) {
    SecurityUtil.setConfiguration(conf);
    try {
      UserGroupInformation.setConfiguration(conf);
    } catch (IllegalArgumentException e) {
      if (!ClusterConf.isSecure(conf) || KerberosUtil.getDefaultRealmProtected() != null) {
        throw e;
      }
      throw new Refusal(
          "the Kerberos configuration (KRB5_CONFIG) is missing or names no default realm: "
              + System.getProperty("java.security.krb5.conf", "/etc/krb5.conf"),
          e);
    }
  }

  /** Hadoop does this by itself only for the JVM's login user, and only after a call has failed. */
  private static void relogin(UserGroupInformation holder) {
    try {
      if (holder.isFromKeytab()) {
        holder.checkTGTAndReloginFromKeytab();
      } else {
        // Throws if the cache is gone or another's. Hadoop would drop the ticket that it has, and
        // then find that out.
        UserGroupInformation.getUGIFromTicketCache(null, holder.getUserName());
        holder.reloginFromTicketCache();
      }
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot log in again as " + holder.getUserName(), e);
    }
  }

  private static String take(Configuration conf, String setting) {
    String value = conf.getTrimmed(setting, "");
    if (value.isEmpty() && conf.get(setting) != null) {
      // As from an unset shell variable. Going on would act with the caller's own rights.
      throw new Refusal("the setting " + setting + " is empty");
    }
    conf.unset(setting);
    return value;
  }

  @Override
  public void close() {
    if (relogins != null) {
      relogins.cancel(false);
    }
    if (own) {
      try {
        // Hadoop's own code opens file systems for a user, and keeps them for the life of the JVM.
        FileSystem.closeAllForUGI(user);
      } catch (IOException e) {
        Log.recovered("Cannot close the file systems of " + user, e);
      }
    }
  }
}
