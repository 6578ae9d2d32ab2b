package io.yarnapp.hadoop.security;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.process.ClassPaths;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.internal.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A service's client and site file, wherever the site has them: on this JVM's class path, on that
 * of the setting {@code yarnapp.tokens.PRODUCT.classpath}, or in the folders of the service's
 * variables. In a container the run's own jars, files and variables count too.
 *
 * <p>It is called by reflection, so that one build serves the site's version and brings none of its
 * own.
 */
public final class ServiceClient {
  /** Loading a client takes a second or more. */
  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final String product;
  private final String siteFile;
  private final ClassLoader loader;
  private final Configuration conf;

  ServiceClient(String product, String siteFile, TokenContext context) throws IOException {
    this.product = product;
    this.siteFile = siteFile;
    List<String> entries =
        new ArrayList<>(
            Arrays.asList(
                context.conf.getTrimmed(classPathSetting(), "").split(File.pathSeparator, -1)));
    Map<String, String> variables = new HashMap<>(System.getenv());
    URL shipped = null;
    if (context.refreshing) {
      variables.putAll(context.run.spec().environment());
      ContainerLinks links = new ContainerLinks(context.run);
      for (ShippedFile file : context.run.shippedFiles()) {
        if (file.kind == ShippedFile.Kind.JAR) {
          entries.add(links.of(file));
        } else if (file.name.equals(siteFile)) {
          shipped = new File(links.of(file)).toURI().toURL();
        }
      }
    }
    String home = variables.getOrDefault(product + "_HOME", "");
    entries.add(
        variables.getOrDefault(product + "_CONF_DIR", home.isEmpty() ? "" : home + "/conf"));
    entries.add(home.isEmpty() ? "" : home + "/lib/*");
    entries.addAll(ClusterConf.foldersOf(context.conf));
    entries.removeIf(String::isEmpty);
    loader = LOADERS.computeIfAbsent(entries, ServiceClient::open);
    conf = new Configuration(context.conf);
    conf.setClassLoader(loader);
    URL site = shipped != null ? shipped : loader.getResource(siteFile);
    if (site != null) {
      conf.addResource(site, false);
    }
  }

  private String classPathSetting() {
    return Settings.OF_TOKENS + product.toLowerCase(Locale.ROOT) + ".classpath";
  }

  private static ClassLoader open(List<String> entries) {
    List<URL> urls = new ArrayList<>();
    for (String url : ClassPaths.urlsOf(ClassPaths.expand(entries))) {
      try {
        urls.add(URI.create(url).toURL());
      } catch (MalformedURLException e) {
        throw new AssertionError("Every file has a URL", e);
      }
    }
    return new URLClassLoader(urls.toArray(new URL[0]), TokenProvider.class.getClassLoader());
  }

  /** Returns the launcher's configuration with the site file. It is this client's own copy. */
  public Configuration conf() {
    return conf;
  }

  /** Returns the refusal for settings that name no service. */
  public Refusal unconfigured(String lack) {
    return new Refusal(
        lack
            + "; "
            + (loader.getResource(siteFile) == null
                ? "no " + siteFile + " was found; set " + product + "_CONF_DIR to its folder"
                : "see " + loader.getResource(siteFile).getPath()));
  }

  /** Loads one of the client's classes. */
  public Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(name, true, loader);
  }

  /** Does work with the client as a user, and gives its errors as a provider has to. */
  public <T> T call(UserGroupInformation user, String server, Callable<T> work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return HadoopUsers.as(user, () -> translated(server, work));
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private <T> T translated(String server, Callable<T> work) throws IOException {
    try {
      return work.call();
    } catch (Exception | LinkageError e) {
      Throwable error =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      if (error instanceof ReflectiveOperationException || error instanceof LinkageError) {
        throw new Refusal(
            String.format(
                "the client for %s is missing or does not load (%s); set %s_HOME, or name its jars in %s",
                server, Texts.firstLine(error.toString()), product, classPathSetting()),
            error);
      }
      throw new IOException(server + " has not given it: " + Texts.cause(error), error);
    }
  }
}
