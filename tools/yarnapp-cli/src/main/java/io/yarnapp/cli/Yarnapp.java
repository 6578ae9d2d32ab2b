package io.yarnapp.cli;

import static java.util.stream.Collectors.joining;

import io.yarnapp.Placement;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.core.Durations;
import io.yarnapp.core.ExitCodes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command: parses a command line and hands it to one of the others. */
@Command(
    name = "yarnapp",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND",
    description = "Runs an ordinary program on Hadoop YARN and tells what became of it.",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Examples:",
      "  yarnapp demo",
      "  yarnapp run --jar report.jar --queue hive com.acme.Report 2027-01-01",
      "  yarnapp run --help",
      "",
      "The cluster comes from HADOOP_CONF_DIR or YARN_CONF_DIR.",
      "",
      Yarnapp.EXIT_CODES
    })
final class Yarnapp {
  static final String EXIT_CODES =
      "run, exec and wait exit with the program's code (1 for an exception), or:%n"
          + "  122  gave up; the run may be going    125  refused; nothing started%n"
          + "  123  lost                             143  cancelled%n"
          + "  124  timed out";

  private Yarnapp() {}

  static int execute(Caller caller, String... args) {
    String[] words = args.length == 0 ? new String[] {"--help"} : args;
    if (words[0].equals("help")) {
      words =
          Stream.concat(Arrays.stream(words).skip(1), Stream.of("--help")).toArray(String[]::new);
    }
    CommandLine parser = parser(caller, words[0]);
    StringWriter help = new StringWriter();
    int code = parser.setOut(new PrintWriter(help)).execute(words);
    if (help.getBuffer().length() > 0) {
      caller.terminal.report(help.toString().trim());
    }
    return code;
  }

  /** Returns a parser for the named command, or for all if there is none of that name. */
  static CommandLine parser(Caller caller, String wanted) {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("run", () -> new RunCommand(caller));
    commands.put("exec", () -> new ExecCommand(caller));
    commands.put("status", () -> new StatusCommand(caller));
    commands.put("wait", () -> new WaitCommand(caller));
    commands.put("cancel", () -> new CancelCommand(caller));
    commands.put("logs", () -> new LogsCommand(caller));
    commands.put("list", () -> new ListCommand(caller));
    commands.put("clean", () -> new CleanCommand(caller));
    commands.put("doctor", () -> new DoctorCommand(caller));
    commands.put("cluster", () -> new ClusterCommand(caller));
    commands.put("demo", () -> new DemoCommand(caller));
    commands.put("completion", () -> new CompletionCommand(caller));
    if (commands.containsKey(wanted)) {
      // Reading the annotations of every command would slow each start.
      commands.keySet().retainAll(Collections.singleton(wanted));
    }
    CommandLine parser = new CommandLine(new Yarnapp());
    commands.forEach((name, command) -> parser.addSubcommand(name, command.get()));
    parser
        .getSubcommands()
        .values()
        .forEach(
            command ->
                command
                    .getCommandSpec()
                    .usageMessage()
                    .abbreviateSynopsis(true)
                    .sortOptions(false)
                    .longOptionsMaxWidth(26)
                    .optionListHeading("%n"));
    parser.getCommandSpec().version("yarnapp " + version());
    return parser
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .registerConverter(Duration.class, converter(Durations::parse))
        .registerConverter(Size.class, converter(Size::parse))
        .registerConverter(Rerun.class, choice(Rerun.values()))
        .registerConverter(Placement.class, choice(Placement.values()))
        .registerConverter(RunState.class, choice(RunState.values()))
        .setParameterExceptionHandler(
            (mistake, args) -> {
              caller.terminal.note(describe(mistake));
              return ExitCodes.REFUSED;
            });
  }

  private static String version() {
    String version = Yarnapp.class.getPackage().getImplementationVersion();
    return version != null ? version : "(not packaged)";
  }

  private static String describe(ParameterException mistake) {
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    String message = mistake.getMessage();
    if (mistake instanceof UnmatchedArgumentException) {
      UnmatchedArgumentException unmatched = (UnmatchedArgumentException) mistake;
      String word = unmatched.getUnmatched().get(0);
      boolean top = mistake.getCommandLine().getParent() == null;
      message =
          (word.startsWith("-")
                  ? "Unknown option"
                  : top ? "Unknown command" : "Unexpected argument")
              + " \""
              + word
              + "\"";
    }
    return message + "; see \"" + command + " --help\"";
  }

  private static <T> ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static <E extends Enum<E>> ITypeConverter<E> choice(E[] values) {
    return text ->
        Arrays.stream(values)
            .filter(value -> value.name().equalsIgnoreCase(text.replace('-', '_')))
            .findFirst()
            .orElseThrow(
                () ->
                    new TypeConversionException(
                        "\""
                            + text
                            + "\" is not one of "
                            + Arrays.stream(values)
                                .map(value -> value.name().toLowerCase(Locale.ROOT))
                                .collect(joining(", "))));
  }
}
