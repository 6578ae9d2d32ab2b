package io.yarnapp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.yarnapp.internal.CallerClassPath;
import io.yarnapp.internal.FileNames;
import io.yarnapp.internal.ModifiableSpecValues;
import io.yarnapp.internal.SpecValues;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What to run and with which resources. Immutable, and usable for any number of launches. */
public final class AppSpec {
  private static final int USUAL_PARALLELISM = 100;

  private final SpecValues values;

  private AppSpec(SpecValues values) {
    this.values = values;
  }

  /** Starts a spec for a {@link YarnApplication} or any class with a {@code main} method. */
  public static Builder builder(String className) {
    return new Builder(SpecChecks.className(className), false, null);
  }

  /** As {@link #builder(String)}. */
  public static Builder builder(Class<?> programClass) {
    return new Builder(programClass.getName(), false, programClass.getClassLoader());
  }

  /** Starts a spec for an executable: on the node's PATH, or {@code ./name} for a shipped file. */
  public static Builder command(String executable) {
    SpecChecks.forProcess("the command", SpecChecks.notEmpty("A command", executable));
    return new Builder(executable, true, null);
  }

  /**
   * Starts a spec that runs as {@code java -jar} would. What its manifest's {@code Class-Path}
   * names is shipped with it. It is {@link Builder#isolated} unless you say otherwise.
   */
  public static Builder executableJar(Path jar) {
    return executableJar(jar.toAbsolutePath().normalize().toString());
  }

  /** As {@link #executableJar(Path)}, and takes a URI. */
  public static Builder executableJar(String location) {
    Builder builder =
        new Builder(FileNames.last(SpecChecks.notEmpty("A jar's location", location)), false, null);
    builder.values.setExecutableJar(location);
    return builder.isolated(true);
  }

  /** Returns the location of the jar that is the program, if one is. */
  public Optional<String> executableJar() {
    return values.executableJar();
  }

  /** Returns a builder that starts with this spec's values. */
  public Builder toBuilder() {
    return new Builder(values);
  }

  /**
   * Returns the class name, the file name of the {@link #executableJar()}, or the executable if
   * this {@link #isCommand}.
   */
  public String program() {
    return values.program();
  }

  /** Returns whether the program is an executable in place of a Java class. */
  public boolean isCommand() {
    return values.command();
  }

  /** Returns the loader in which the launching JVM looks for a class that no jar holds. */
  public ClassLoader classLoader() {
    ClassLoader loader = values.loader().orElse(Thread.currentThread().getContextClassLoader());
    return loader != null ? loader : ClassLoader.getSystemClassLoader();
  }

  public List<String> args() {
    return values.args();
  }

  /** Returns the locations as they were given, with globs and folders unexpanded. */
  public List<String> jars() {
    return values.jars();
  }

  /**
   * Returns the entries of the class paths given to {@link Builder#dependencies}, with what the
   * cluster has too.
   */
  public List<String> dependencies() {
    return values.dependencies();
  }

  public Optional<Path> stdin() {
    return values.stdin();
  }

  /** Returns the globs of the files that come back. */
  public List<String> collect() {
    return values.collect();
  }

  /**
   * Returns each file's location by the name that it has in the working directory, and a glob by
   * itself.
   */
  public Map<String, String> files() {
    return values.files();
  }

  /** Returns each archive's location by the name of the folder that it is unpacked into. */
  public Map<String, String> archives() {
    return values.archives();
  }

  public Map<String, String> environment() {
    return values.environment();
  }

  /** Returns the names in the {@link #environment} whose values are in no record. */
  public Set<String> secretVariables() {
    return values.secretVariables();
  }

  public List<String> jvmOptions() {
    return values.jvmOptions();
  }

  public Map<String, String> settings() {
    return values.settings();
  }

  /** Returns the secrets' values by name. */
  public Map<String, String> secrets() {
    return values.secrets();
  }

  public Optional<String> javaHome() {
    return values.javaHome();
  }

  public Set<String> fileSystems() {
    return values.fileSystems();
  }

  /** Returns the services for which the program gets a token. */
  public Set<String> tokens() {
    return values.tokens();
  }

  /** Returns the principal of the {@link #keytab}. */
  public Optional<String> principal() {
    return values.principal();
  }

  public Optional<Path> keytab() {
    return values.keytab();
  }

  public Optional<String> viewAcl() {
    return values.viewAcl();
  }

  public Optional<String> modifyAcl() {
    return values.modifyAcl();
  }

  /** Returns what the program's process may use; its container is larger. */
  public Size memory() {
    return values.memory();
  }

  public int vcores() {
    return values.vcores();
  }

  public Map<String, Long> resources() {
    return values.resources();
  }

  public Optional<String> queue() {
    return values.queue();
  }

  /** Returns the name given, else the program's without its package or folder. */
  public String name() {
    return values
        .name()
        .orElseGet(() ->
            program()
                .substring(
                    program().lastIndexOf(isCommand() || executableJar().isPresent() ? '/' : '.')
                        + 1));
  }

  public Set<String> tags() {
    return values.tags();
  }

  public Optional<Integer> priority() {
    return values.priority();
  }

  public Optional<String> nodeLabel() {
    return values.nodeLabel();
  }

  public Optional<String> dockerImage() {
    return values.dockerImage();
  }

  public Placement placement() {
    return values.placement();
  }

  /** Returns the name of the pool that the run goes to. */
  public Optional<String> pool() {
    return values.pool();
  }

  /** Returns whether the spec has asked for {@link Builder#instances}, even for one. */
  public boolean hasInstances() {
    return values.instances().isPresent();
  }

  /** Returns how many instances of the program a run has. */
  public int instances() {
    return values.instances().orElse(1);
  }

  /** Returns how many instances may run at once. */
  public int parallelism() {
    return Math.min(
        instances(), values.parallelism().orElse(together() ? instances() : USUAL_PARALLELISM));
  }

  /** Returns whether the instances start, stop and start again as one. */
  public boolean together() {
    return values.together();
  }

  /** Returns whether Hadoop stays off the program's class path. */
  public boolean isolated() {
    return values.isolated();
  }

  /** Returns whether the program gets its own JVM on {@code local} too. */
  public boolean forked() {
    return values.forked();
  }

  public Optional<String> key() {
    return values.key();
  }

  public Rerun rerun() {
    return values.rerun();
  }

  /** Returns how many more starts may follow a failure. */
  public int retries() {
    return values.retries();
  }

  /** Returns how many more starts may follow the loss of a container. */
  public int restarts() {
    return values.restarts();
  }

  /** Returns the limit for one attempt. */
  public Optional<Duration> timeout() {
    return values.timeout();
  }

  public Optional<Duration> startTimeout() {
    return values.startTimeout();
  }

  public Duration gracePeriod() {
    return values.gracePeriod();
  }

  public Size outputLimit() {
    return values.outputLimit();
  }

  /** Leaves out arguments, environment and settings, which may be confidential. */
  @Override
  public String toString() {
    return "AppSpec[" + name() + ": " + program() + "]";
  }

  /**
   * Collects a spec's values. A value that is wrong on any backend throws {@link
   * IllegalArgumentException} at once. Methods for lists and maps add to what is there.
   */
  public static final class Builder {
    private final ModifiableSpecValues values = ModifiableSpecValues.create();

    private Builder(String program, boolean command, @Nullable ClassLoader loader) {
      values.setProgram(program).setCommand(command).setLoader(Optional.ofNullable(loader));
    }

    private Builder(SpecValues from) {
      values.from(from);
    }

    /** Adds arguments, which reach the program unchanged. */
    public Builder args(String... more) {
      return args(Arrays.asList(more));
    }

    /** As {@link #args(String...)}. */
    public Builder args(List<String> more) {
      more.forEach(arg -> values.args().add(requireNonNull(arg, "An argument is null")));
      return this;
    }

    /**
     * Adds a jar, a folder of classes or a folder of jars to the class path. If none holds the
     * program's class, the jar or folder that holds it in this JVM is shipped too.
     */
    public Builder jar(Path jar) {
      return jar(jar.toAbsolutePath().toString());
    }

    /** As {@link #jar(Path)}, and takes a glob or a URI such as {@code hdfs:///lib/*.jar}. */
    public Builder jar(String location) {
      values.jars().add(SpecChecks.notEmpty("A jar's location", location));
      return this;
    }

    /**
     * Ships this JVM's class path, less Hadoop and the libraries that only Hadoop has brought
     * there.
     */
    public Builder dependencies() {
      values.dependencies().addAll(CallerClassPath.of(new AppSpec(values).classLoader()));
      return this;
    }

    /** As {@link #dependencies()}, for a class path as {@code java -cp} takes it. */
    public Builder dependencies(String classPath) {
      Arrays.stream(classPath.trim().split(File.pathSeparator, -1))
          .filter(entry -> !entry.isEmpty())
          .forEach(entry -> values.dependencies().add(new File(entry).getAbsolutePath()));
      return this;
    }

    /**
     * Gives each attempt all of a file as its standard input. A pipe is read to its end by the
     * launch.
     */
    public Builder stdin(Path file) {
      values.setStdin(file.toAbsolutePath());
      return this;
    }

    /**
     * Keeps the files and folders that match a glob in the working directory when an attempt ends,
     * for {@link Run#fetch}. {@code *} stays within a name, and {@code **} crosses folders.
     */
    public Builder collect(String glob) {
      values.collect().add(SpecChecks.relativeGlob(glob));
      return this;
    }

    /** Puts the program's own copy of a file or folder in its working directory, under its name. */
    public Builder file(Path file) {
      return file(file.toAbsolutePath().normalize().toString());
    }

    /** As {@link #file(Path)}, and takes a URI or a glob. */
    public Builder file(String location) {
      return shipUnderOwnName(values.files(), location);
    }

    /** As {@link #file(Path)}, under another name. */
    public Builder file(Path file, String name) {
      return file(file.toAbsolutePath().toString(), name);
    }

    /** As {@link #file(String)}, under another name. */
    public Builder file(String location, String name) {
      return ship(values.files(), location, name);
    }

    /** Unpacks a zip, jar, tar, tar.gz or tgz into a folder that has the archive's name. */
    public Builder archive(Path archive) {
      return archive(archive.toAbsolutePath().toString());
    }

    /** As {@link #archive(Path)}, and takes a URI. */
    public Builder archive(String location) {
      return shipUnderOwnName(values.archives(), location);
    }

    /** As {@link #archive(Path)}, into a folder with another name. */
    public Builder archive(Path archive, String name) {
      return archive(archive.toAbsolutePath().toString(), name);
    }

    /** As {@link #archive(String)}, into a folder with another name. */
    public Builder archive(String location, String name) {
      return ship(values.archives(), location, name);
    }

    /**
     * Two globs may end alike and yet match different names, so one is kept under its whole
     * location.
     */
    private Builder shipUnderOwnName(Map<String, String> kind, String location) {
      String name = FileNames.last(location);
      if (!FileNames.isGlob(name)) {
        return ship(kind, location, name);
      }
      kind.put(location, location);
      return this;
    }

    private Builder ship(Map<String, String> kind, String location, String name) {
      SpecChecks.require(
          name.matches("[^/\0]+") && !name.matches("\\.\\.?") && name.getBytes(UTF_8).length <= 255,
          "A shipped file needs a plain name of at most 255 bytes",
          "\"" + name + "\"");
      String taken = values.files().getOrDefault(name, values.archives().get(name));
      SpecChecks.require(
          taken == null || location.equals(kind.get(name)),
          "Two shipped files are named \"" + name + "\"; give one another name",
          taken + ", " + location);
      kind.put(name, location);
      return this;
    }

    /** Sets an environment variable. */
    public Builder env(String variable, String value) {
      SpecChecks.require(
          !variable.isEmpty() && variable.indexOf('=') < 0,
          "A variable needs a name without \"=\"",
          "\"" + variable + "\"");
      SpecChecks.forProcess("the variable " + variable, variable + "=" + value);
      values.environment().put(variable, requireNonNull(value, variable));
      values.secretVariables().remove(variable);
      return this;
    }

    /**
     * Sets an environment variable whose value travels as a {@link #secret} does. A client that has
     * a variable of this name in its own environment can submit the run again.
     */
    public Builder secretEnv(String variable, String value) {
      env(variable, value).values.addSecretVariables(variable);
      return this;
    }

    /** Adds one option for the program's JVM. It is not split at spaces. */
    public Builder jvmOption(String option) {
      SpecChecks.require(option.startsWith("-"), "A JVM option starts with \"-\"", option);
      values.jvmOptions().add(SpecChecks.forProcess("a JVM option", option));
      return this;
    }

    /** Sets a value in {@link AppContext#settings} and in the program's Hadoop configuration. */
    public Builder setting(String setting, String value) {
      values
          .settings()
          .put(SpecChecks.notEmpty("A setting's name", setting), requireNonNull(value, setting));
      return this;
    }

    /**
     * Sets a value for {@link AppContext#secret} or, for a command, the variable of that name. It
     * travels with Hadoop's tokens and is in no record, so only a client that has it can submit the
     * run again.
     */
    public Builder secret(String secretName, String value) {
      SpecChecks.require(
          secretName.matches("[\\w.-]{1,100}"),
          "A secret's name has 1 to 100 letters, digits, dots, dashes or underscores",
          secretName.length() + " characters were given");
      values
          .secrets()
          .put(secretName, requireNonNull(value, "The secret " + secretName + " is null"));
      return this;
    }

    /** Runs the program on the JDK in this folder of the node, in place of the NodeManager's. */
    public Builder javaHome(String folder) {
      SpecChecks.require(folder.startsWith("/"), "A JDK's folder must be an absolute path", folder);
      values.setJavaHome(SpecChecks.forProcess("the JDK's folder", folder));
      return this;
    }

    /**
     * Names another file system, such as {@code hdfs://backup}, for which the program needs a
     * token.
     */
    public Builder fileSystem(String uri) {
      SpecChecks.require(
          uri.matches("[a-zA-Z][a-zA-Z0-9+.-]*:/\\S*"),
          "A file system is named by a URI such as hdfs://backup",
          uri);
      values.fileSystems().add(uri);
      return this;
    }

    /**
     * Gives the program's Hadoop login its owner's token for a service, such as {@code hive} or
     * {@code hbase}. Without Kerberos it does nothing.
     */
    public Builder token(String service) {
      values.tokens().add(SpecChecks.notEmpty("A token's service", service));
      return this;
    }

    /**
     * Ships the owner's keytab as a secret, so that the run can outlive the maximum lifetime of
     * Hadoop's tokens. The program can read it.
     */
    public Builder keytab(String ownersPrincipal, Path file) {
      values.setPrincipal(SpecChecks.notEmpty("A principal", ownersPrincipal));
      values.setKeytab(file.toAbsolutePath());
      return this;
    }

    /**
     * Lets others see the application and its logs in YARN. Takes Hadoop's form: {@code "ann,bob
     * ops"}.
     */
    public Builder viewAcl(String usersAndGroups) {
      values.setViewAcl(SpecChecks.acl(usersAndGroups));
      return this;
    }

    /** Lets others kill the application through YARN. Takes the form of {@link #viewAcl}. */
    public Builder modifyAcl(String usersAndGroups) {
      values.setModifyAcl(SpecChecks.acl(usersAndGroups));
      return this;
    }

    /** Sets what the program's process may use, 640 MiB by default. Its heap follows from this. */
    public Builder memory(Size size) {
      SpecChecks.require(size.mebibytes() >= 64, "Memory must be at least 64 MiB", size);
      values.setMemory(size);
      return this;
    }

    /** Sets the virtual cores to ask for, 1 by default. */
    public Builder vcores(int count) {
      SpecChecks.require(count >= 1, "Vcores must be at least 1", count);
      values.setVcores(count);
      return this;
    }

    /**
     * Asks for another resource type, such as {@code yarn.io/gpu}, in the cluster's unit for it. 0
     * means none.
     */
    public Builder resource(String type, long amount) {
      SpecChecks.require(amount >= 0, "The amount of " + type + " cannot be negative", amount);
      values.resources().put(SpecChecks.notEmpty("A resource type", type), amount);
      values.resources().remove(type, 0L);
      return this;
    }

    /** Sets the YARN queue. The default is {@code mapreduce.job.queuename}. */
    public Builder queue(String queueName) {
      values.setQueue(SpecChecks.notEmpty("A queue's name", queueName));
      return this;
    }

    /** Sets the name that YARN and {@link Launcher#list} show. */
    public Builder name(String runName) {
      values.setName(SpecChecks.notEmpty("A name", runName));
      return this;
    }

    /** Adds a tag to the YARN application. */
    public Builder tag(String tag) {
      values.tags().add(SpecChecks.notEmpty("A tag", tag));
      return this;
    }

    /** Sets the application's priority within its queue; higher goes first. */
    public Builder priority(int level) {
      SpecChecks.require(level >= 0, "A priority cannot be negative", level);
      values.setPriority(level);
      return this;
    }

    /** Runs the program on a node with this label. */
    public Builder nodeLabel(String label) {
      values.setNodeLabel(SpecChecks.notEmpty("A node label", label));
      return this;
    }

    /** Runs the program in this image, through YARN's Docker runtime. */
    public Builder dockerImage(String image) {
      values.setDockerImage(SpecChecks.notEmpty("An image's name", image));
      return this;
    }

    /** Forces a placement. */
    public Builder placement(Placement where) {
      values.setPlacement(requireNonNull(where));
      return this;
    }

    /**
     * Runs the program in a container that is kept from run to run, on {@code native-am}. The first
     * run that names a pool starts it, and gives its workers their size, queue, label and image.
     */
    public Builder pool(String poolName) {
      values.setPool(SpecChecks.poolName(poolName));
      return this;
    }

    /**
     * Starts the program this many times in one run, up to 10,000. Each instance knows its
     * {@linkplain AppContext#instance number} and has its own attempts, checkpoint, output, results
     * and collected files.
     */
    public Builder instances(int count) {
      values.setInstances(SpecChecks.upTo("Instances", SpecChecks.MAX_INSTANCES, count));
      return this;
    }

    /** Sets how many instances may run at once, up to 1,000; by default 100. */
    public Builder parallelism(int count) {
      values.setParallelism(SpecChecks.upTo("Parallelism", SpecChecks.MAX_WORKERS, count));
      return this;
    }

    /**
     * Starts no instance until all have containers, and tells each its {@linkplain AppContext#peers
     * peers}. If one fails or is lost all are stopped, and a retry or a restart starts all again.
     */
    public Builder together(boolean value) {
      values.setTogether(value);
      return this;
    }

    /** Keeps the cluster's Hadoop jars and configuration off the program's class path. */
    public Builder isolated(boolean value) {
      values.setIsolated(value);
      return this;
    }

    /** Gives the program a JVM of its own on {@code local} too, as it always has on a cluster. */
    public Builder forked(boolean value) {
      values.setForked(value);
      return this;
    }

    /**
     * Makes a launch attach to the run that has this key. Any text up to 4 KiB, compared exactly.
     */
    public Builder key(String text) {
      values.setKey(SpecChecks.key(text));
      return this;
    }

    /** Says what to do if the key's run has ended; {@link Rerun#NEVER} by default. */
    public Builder rerun(Rerun when) {
      values.setRerun(requireNonNull(when));
      return this;
    }

    /** Starts the program again after a failure, up to this many times, with a back-off. */
    public Builder retries(int count) {
      values.setRetries(SpecChecks.count("Retries", count));
      return this;
    }

    /** Starts the program again after its container is lost, up to this many times. */
    public Builder restarts(int count) {
      values.setRestarts(SpecChecks.count("Restarts", count));
      return this;
    }

    /** Ends the run as timed out if one attempt runs for longer than this. */
    public Builder timeout(Duration limit) {
      values.setTimeout(SpecChecks.positive("A timeout", limit));
      return this;
    }

    /** Ends the run as timed out if the program has not started this long after the launch. */
    public Builder startTimeout(Duration limit) {
      values.setStartTimeout(SpecChecks.positive("A start timeout", limit));
      return this;
    }

    /** Sets the time between SIGTERM and SIGKILL when the program is stopped, 10 s by default. */
    public Builder gracePeriod(Duration period) {
      values.setGracePeriod(
          period.isZero() ? period : SpecChecks.positive("A grace period", period));
      return this;
    }

    /**
     * Sets how much of each output stream is kept for each attempt, 64 GiB by default. Past it, the
     * start and the end are kept and the cut is marked.
     */
    public Builder outputLimit(Size limit) {
      SpecChecks.require(limit.bytes() >= 1024, "The output limit must be at least 1 KiB", limit);
      values.setOutputLimit(limit);
      return this;
    }

    /** Returns the spec. The builder stays usable. */
    public AppSpec build() {
      SpecChecks.require(
          values.key().isPresent() || values.rerun() == Rerun.NEVER,
          "Rerun needs a key",
          values.rerun());
      SpecChecks.require(
          values.instances().isPresent()
              || (!values.together() && !values.parallelism().isPresent()),
          "Give instances() or --instances too, for the option",
          values.together() ? "together" : "parallelism");
      AppSpec spec = new AppSpec(values.toImmutable());
      SpecChecks.whole(spec);
      return spec;
    }
  }
}
