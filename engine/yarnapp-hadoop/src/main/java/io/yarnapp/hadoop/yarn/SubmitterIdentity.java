package io.yarnapp.hadoop.yarn;

import io.yarnapp.AppSpec;
import java.util.Map;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Makes a container act as the user who submitted its application. Without Kerberos, Hadoop would
 * log in as the user that runs the NodeManager.
 */
public final class SubmitterIdentity {
  /** The variable that does it for every process of a container. */
  static final String VARIABLE = "HADOOP_USER_NAME";

  /** YARN sets {@code USER} to the submitter. */
  static final String VALUE = "$USER";

  private SubmitterIdentity() {}

  /** Logs a JVM of yarnapp's own in, with Kerberos or without. */
  public static UserGroupInformation logIn(Credentials credentials) {
    UserGroupInformation submitter = UserGroupInformation.createRemoteUser(name());
    submitter.addCredentials(credentials);
    UserGroupInformation.setLoginUser(submitter);
    return submitter;
  }

  /**
   * Adds what a program needs with Kerberos, where Hadoop ignores the other variable and would look
   * for the home folder of the process's user.
   */
  public static void addForKerberos(AppSpec spec, Map<String, String> programEnvironment) {
    // With this variable, Hive's client passes over the login's token and asks for a Kerberos
    // ticket.
    if (!spec.tokens().contains("hive")
        && UserGroupInformation.isSecurityEnabled()
        && !name().equals(System.getProperty("user.name"))) {
      programEnvironment.put("HADOOP_PROXY_USER", name());
    }
  }

  private static String name() {
    return ContainerCommands.variable("USER");
  }
}
