package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.core.client.Engine;
import io.yarnapp.web.WebServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** What the web page's questions cost. It asks them as the page does, without a browser. */
final class WebSection {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final int WINDOW_SECONDS = 40;

  private WebSection() {}

  /** Returns the milliseconds for the first rows, from a server that has read nothing yet. */
  static double firstPage(Launcher launcher) throws Exception {
    try (WebServer server = new WebServer((Engine) launcher, 0)) {
      return BenchCluster.millis(() -> ask(server, "runs?"));
    }
  }

  static String measureLoad(BenchCluster bench) throws Exception {
    Samples figures = new Samples("The web page", "%.1f");
    Run large =
        bench.launch(
            Contender.NATIVE_AM,
            AppSpec.command("sh").args("-c", "yes 'a line of output' | head -c 1000000000"));
    BenchCluster.await(large);
    Run waiting = bench.launch(Contender.NATIVE_AM, AppSpec.command("sleep").args("3600"));
    try (WebServer server = new WebServer((Engine) bench.launcher(Contender.NATIVE_AM), 0)) {
      String output = "?channel=stdout&run=" + large.id();
      for (int sample = 0; sample < 10; sample++) {
        String unshared = output + "&sample=" + sample;
        figures.add(
            "ms for the end of 1 GB of output",
            BenchCluster.millis(() -> ask(server, "output" + unshared)));
        figures.add(
            "ms to search 16 MiB of it",
            BenchCluster.millis(() -> ask(server, "search" + unshared + "&text=error")));
      }

      // The launcher reads a run less often until that is 100 s old.
      Thread.sleep(100_000);
      for (int pages : new int[] {0, 2, 10}) {
        long before = Counters.nameNodeCalls(bench);
        Parallel.each(
            Math.max(1, pages),
            10,
            page -> {
              for (int second = 0; second < WINDOW_SECONDS; second++) {
                if (page < pages) {
                  ask(server, page % 2 == 0 ? "runs?" : "run?run=" + waiting.id());
                  ask(server, page % 2 == 0 ? "day?" : "output?channel=stdout&run=" + waiting.id());
                }
                Thread.sleep(1000);
              }
            });
        figures.add(
            "NameNode calls a second with " + pages + " pages",
            (double) (Counters.nameNodeCalls(bench) - before) / WINDOW_SECONDS);
      }
    }
    waiting.cancel();
    return figures.table();
  }

  private static void ask(WebServer server, String question) throws Exception {
    URI page = URI.create(server.address());
    HttpResponse<String> response =
        HTTP.send(
            HttpRequest.newBuilder(page.resolve("/api/" + question + "&" + page.getQuery()))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IllegalStateException(response.body());
    }
  }
}
