package io.yarnapp.cli.command;

import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.core.Texts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.web.WebServer;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show your runs and pools in a browser.",
    footer = {
      "",
      "Example:",
      "  yarnapp web --port 8800",
      "",
      "Open the address that it prints. It listens on 127.0.0.1 until Ctrl-C; from%nanother machine, use ssh -L 8800:127.0.0.1:8800."
    })
final class WebCommand extends Subcommand {
  @Option(names = "--port", paramLabel = "N", description = "The port to listen on (any free one).")
  int port;

  @Mixin final ConnectionOptions connection;

  WebCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() throws InterruptedException {
    CountDownLatch stop = new CountDownLatch(1);
    context.onStop(stop::countDown);
    try (Engine launcher = connection.openRecordsAndSayWhich();
        WebServer server = serve(launcher, port)) {
      terminal.report(server.address());
      terminal.note("Open that address, and keep it to yourself. Ctrl-C stops the page");
      stop.await();
    }
    return 0;
  }

  static WebServer serve(Engine launcher, int port) {
    try {
      return new WebServer(launcher, port);
    } catch (IOException | IllegalArgumentException e) {
      throw new YarnAppException(
          "Cannot listen on port " + port + ": " + Texts.cause(e) + "; choose another with --port",
          e);
    }
  }
}
