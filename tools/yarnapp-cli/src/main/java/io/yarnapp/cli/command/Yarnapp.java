package io.yarnapp.cli.command;

import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.Syntax;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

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
public final class Yarnapp {
  static final String EXIT_CODES =
      "run, exec, rerun and wait exit with the program's code (1 if it threw), or:%n"
          + "  121  succeeded, but output is lost    124  timed out%n"
          + "  122  gave up; the run may be going    125  refused; nothing started%n"
          + "  123  lost                             143  cancelled";

  private Yarnapp() {}

  public static int execute(CommandContext context, String... args) {
    String[] words = args.length == 0 ? new String[] {"--help"} : args;
    if (words[0].equals("help")) {
      words =
          Stream.concat(Arrays.stream(words).skip(1), Stream.of("--help")).toArray(String[]::new);
    }
    Supplier<Subcommand> named = commands(context).get(words[0]);
    // Reading the annotations of every command would slow each start.
    CommandLine parser =
        named == null
            ? parser(context)
            : Syntax.applyTo(
                subcommand(named).setCommandName("yarnapp " + words[0]), context.terminal);
    StringWriter help = new StringWriter();
    int code =
        parser
            .setOut(new PrintWriter(help))
            .execute(Arrays.copyOfRange(words, named == null ? 0 : 1, words.length));
    if (help.getBuffer().length() > 0) {
      context.terminal.report(help.toString().trim());
    }
    return code;
  }

  /** Returns a parser that knows all commands. */
  static CommandLine parser(CommandContext context) {
    CommandLine parser = new CommandLine(new Yarnapp());
    commands(context).forEach((name, command) -> parser.addSubcommand(name, subcommand(command)));
    String version = Yarnapp.class.getPackage().getImplementationVersion();
    parser.getCommandSpec().version("yarnapp " + (version != null ? version : "(not packaged)"));
    return Syntax.applyTo(parser, context.terminal);
  }

  private static CommandLine subcommand(Supplier<Subcommand> command) {
    Subcommand created = command.get();
    CommandLine parser = new CommandLine(created);
    created.subcommands().forEach((name, nested) -> parser.addSubcommand(name, subcommand(nested)));
    parser
        .getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(26)
        .optionListHeading("%n");
    return parser;
  }

  private static Map<String, Supplier<Subcommand>> commands(CommandContext context) {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("run", () -> new RunCommand(context));
    commands.put("exec", () -> new ExecCommand(context));
    commands.put("rerun", () -> new RerunCommand(context));
    commands.put("status", () -> new StatusCommand(context));
    commands.put("wait", () -> new WaitCommand(context));
    commands.put("cancel", () -> new CancelCommand(context));
    commands.put("logs", () -> new LogsCommand(context));
    commands.put("fetch", () -> new FetchCommand(context));
    commands.put("list", () -> new ListCommand(context));
    commands.put("release", () -> new ReleaseCommand(context));
    commands.put("pool", () -> new PoolCommand(context));
    commands.put("web", () -> new WebCommand(context));
    commands.put("clean", () -> new CleanCommand(context));
    commands.put("doctor", () -> new DoctorCommand(context));
    commands.put("cluster", () -> new ClusterCommand(context));
    commands.put("demo", () -> new DemoCommand(context));
    commands.put("completion", () -> new CompletionCommand(context));
    return commands;
  }
}
