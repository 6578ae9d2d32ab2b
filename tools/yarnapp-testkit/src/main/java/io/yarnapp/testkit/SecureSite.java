package io.yarnapp.testkit;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** The settings that turn a cluster's Kerberos on. */
final class SecureSite {
  private SecureSite() {}

  static Map<String, String> settings(Path directory) {
    Map<String, String> values = new TreeMap<>();
    String keytab = Kdc.serviceKeytab(directory).toString();
    String principal = Kdc.principal(Site.SUPERUSER);
    values.put("hadoop.security.authentication", "kerberos");
    values.put("hadoop.kerberos.min.seconds.before.relogin", "1");
    values.put("hadoop.kerberos.keytab.login.autorenewal.enabled", "true");
    for (String daemon : Arrays.asList("dfs.namenode.", "dfs.datanode.")) {
      values.put(daemon + "kerberos.principal", principal);
      values.put(daemon + "keytab.file", keytab);
    }
    for (String daemon : Arrays.asList(Site.RM, Site.NM, "mapreduce.jobhistory.")) {
      values.put(daemon + "principal", principal);
      values.put(daemon + "keytab", keytab);
      values.put(daemon + "webapp.spnego-principal", "*");
      values.put(daemon + "webapp.spnego-keytab-file", keytab);
    }
    values.put("dfs.web.authentication.kerberos.principal", Kdc.WEB + "@" + Kdc.REALM);
    values.put("dfs.web.authentication.kerberos.keytab", keytab);
    values.put("hadoop.http.authentication.type", "kerberos");
    values.put("hadoop.http.authentication.kerberos.principal", "*");
    values.put("hadoop.http.authentication.kerberos.keytab", keytab);
    values.put("dfs.block.access.token.enable", "true");
    // Otherwise a DataNode needs a port below 1024, or certificates.
    values.put("ignore.secure.ports.for.testing", "true");
    // The realm is not in /etc/krb5.conf, where a real node has it.
    String realms = "-Djava.security.krb5.conf=" + Kdc.krb5Conf(directory);
    values.put("yarn.app.mapreduce.am.admin-command-opts", realms);
    values.put("mapreduce.admin.map.child.java.opts", realms);
    return values;
  }
}
