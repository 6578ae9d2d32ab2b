package io.yarnapp.cli.option;

import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.core.client.Engine;
import io.yarnapp.internal.Backends;
import io.yarnapp.internal.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where runs live, and the launchers that follow from them. */
public final class ConnectionOptions {

  @Option(
      names = "--backend",
      order = 80,
      paramLabel = "NAME",
      description = "mapreduce (the default), native-am (that for pools) or local.")
  @Nullable String backend;

  @Option(
      names = {"-conf", "--conf"},
      order = 81,
      paramLabel = "FILE",
      description = "Add a Hadoop configuration file; later ones win.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "-D",
      order = 82,
      paramLabel = "K=V",
      description = "Set a Hadoop or yarnapp setting.")
  Map<String, String> overrides = new LinkedHashMap<>();

  @Option(
      names = "--principal",
      order = 83,
      paramLabel = "NAME",
      description = "Log in to Kerberos as this principal, with --keytab.")
  @Nullable String principal;

  @Option(
      names = "--keytab",
      order = 84,
      paramLabel = "FILE",
      description = "The principal's keys. Without it the ticket cache is used.")
  @Nullable String keytab;

  @Option(
      names = "--proxy-user",
      order = 85,
      paramLabel = "USER",
      description = "Act on behalf of this user.")
  @Nullable String proxyUser;

  private final CommandContext context;

  public ConnectionOptions(CommandContext context) {
    this.context = context;
  }

  public boolean isLocal() {
    return named().equals(Optional.of(Backends.LOCAL));
  }

  /** Opens the backend that starts runs. It is never {@code local} unless that was asked for. */
  public Engine openToLaunch() {
    return openNamedOr(Backends.DEFAULT);
  }

  /** As {@link #openToLaunch}, for the backend that has pools. */
  public Engine openForPools() {
    return openNamedOr(Backends.NATIVE_AM);
  }

  private Engine openNamedOr(String usual) {
    return isLocal() ? openLocal(settings()) : open(named().orElse(usual), settings());
  }

  private Engine open(String name, Map<String, String> settings) {
    Engine engine = (Engine) Launcher.open(name, settings);
    engine.onNotice(context.terminal::note);
    return engine;
  }

  /** Opens the cluster's records, which both YARN backends share; with no cluster, local ones. */
  public Engine openRecords() {
    return lacksCluster() ? openLocal(settings()) : openToLaunch();
  }

  /** As {@link #openRecords}, for a command whose report could be taken for the cluster's. */
  public Engine openRecordsAndSayWhich() {
    if (lacksCluster()) {
      context.terminal.note("No cluster is configured (HADOOP_CONF_DIR); these are local runs");
    }
    return openRecords();
  }

  /** Returns whether there are local records to look in when the cluster lacks a run. */
  public boolean hasFallback() {
    return !named().isPresent() && !lacksCluster() && Files.isDirectory(localRoot());
  }

  /** Opens them, without the settings that were meant for the cluster. */
  public Engine openFallback() {
    return openLocal(Collections.emptyMap());
  }

  /** Returns whether no backend is named and nothing points at a cluster. */
  public boolean lacksCluster() {
    return !named().isPresent()
        && Stream.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")
            .noneMatch(name -> context.variable(name).isPresent())
        && Stream.of(Settings.CONF_DIR, Settings.CONF_FILES, "fs.defaultFS")
            .noneMatch(name -> Settings.value(settings(), name).isPresent())
        && ClassLoader.getSystemResource("yarn-site.xml") == null;
  }

  public Map<String, String> settings() {
    Map<String, String> settings = Settings.checked(overrides);
    Optional.ofNullable(principal).ifPresent(name -> settings.put(Settings.PRINCIPAL, name));
    Optional.ofNullable(keytab).ifPresent(file -> settings.put(Settings.KEYTAB, file));
    Optional.ofNullable(proxyUser).ifPresent(name -> settings.put(Settings.PROXY_USER, name));
    for (String file : files) {
      if (file.contains(File.pathSeparator)) {
        throw new YarnAppException(
            "-conf takes a local path without \"" + File.pathSeparator + "\": " + file);
      }
      Settings.confFile(file);
      settings.merge(Settings.CONF_FILES, file, (first, next) -> first + File.pathSeparator + next);
    }
    return settings;
  }

  public List<String> namedOrYarnBackends() {
    return named()
        .map(Collections::singletonList)
        .orElse(Arrays.asList(Backends.DEFAULT, Backends.NATIVE_AM));
  }

  private Optional<String> named() {
    return backend != null ? Optional.of(backend) : Backends.named(Settings.checked(overrides));
  }

  private Engine openLocal(Map<String, String> given) {
    Map<String, String> settings = new LinkedHashMap<>(given);
    settings.put(
        Settings.ROOT, Settings.value(given, Settings.ROOT).orElse(localRoot().toString()));
    return open(Backends.LOCAL, settings);
  }

  private Path localRoot() {
    return Paths.get(
        context.variable("HOME").orElse(System.getProperty("user.home")),
        ".yarnapp",
        Backends.LOCAL);
  }
}
