package io.yarnapp.cli.option;

import io.yarnapp.Placement;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.core.Durations;
import io.yarnapp.core.record.ExitCodes;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * How every command reads values and words its user's mistakes. It gives picocli no lambda: the JVM
 * would then leave that interface, and all that implements it, out of the class archive.
 */
public final class Syntax implements IParameterExceptionHandler {
  private final Terminal terminal;

  private Syntax(Terminal terminal) {
    this.terminal = terminal;
  }

  public static CommandLine applyTo(CommandLine parser, Terminal terminal) {
    return parser
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .registerConverter(Duration.class, new Converter<>(Durations::parse))
        .registerConverter(Size.class, new Converter<>(Size::parse))
        .registerConverter(Rerun.class, choice(Rerun.values()))
        .registerConverter(Placement.class, choice(Placement.values()))
        .registerConverter(RunState.class, choice(RunState.values()))
        .setParameterExceptionHandler(new Syntax(terminal));
  }

  @Override
  public int handleParseException(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    String message = String.valueOf(mistake.getMessage()).replace("option option", "option");
    if (mistake instanceof UnmatchedArgumentException) {
      String word = ((UnmatchedArgumentException) mistake).getUnmatched().get(0);
      boolean top = !command.getSubcommands().isEmpty();
      message =
          (word.startsWith("-")
                  ? "Unknown option"
                  : top ? "Unknown command" : "Unexpected argument")
              + " \""
              + word
              + "\"";
    }
    terminal.note(message + "; see \"" + command.getCommandSpec().qualifiedName() + " --help\"");
    return ExitCodes.REFUSED;
  }

  private static <E extends Enum<E>> Converter<E> choice(E[] values) {
    return new Converter<>(text -> {
      StringJoiner names = new StringJoiner(", ");
      for (E value : values) {
        if (value.name().equalsIgnoreCase(text.replace('-', '_'))) {
          return value;
        }
        names.add(value.name().toLowerCase(Locale.ROOT));
      }
      throw new IllegalArgumentException("\"" + text + "\" is not one of " + names);
    });
  }

  private static final class Converter<T> implements ITypeConverter<T> {
    private final Function<String, T> parse;

    Converter(Function<String, T> parse) {
      this.parse = parse;
    }

    @Override
    public T convert(String text) {
      try {
        return parse.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
