package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server on local runs. The page itself is tested in a browser, on a cluster. */
@Execution(ExecutionMode.CONCURRENT)
class WebServerTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir Path folder;
  private Engine launcher;
  private WebServer server;
  private URI address;

  @BeforeEach
  void start() throws IOException {
    launcher = (Engine) Launcher.open("local", Map.of("yarnapp.root", folder.toString()));
    server = new WebServer(launcher, 0);
    address = URI.create(server.address());
  }

  @AfterEach
  void stop() {
    server.close();
    launcher.close();
  }

  private Run ended(AppSpec.Builder spec) throws InterruptedException {
    Run run = launcher.launch(spec.build());
    run.await();
    return run;
  }

  private HttpResponse<String> send(String method, String question) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(address.resolve("/api/" + question + "&" + address.getQuery()))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private JsonObject ask(String question) throws Exception {
    HttpResponse<String> response = send("GET", question);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject();
  }

  private List<String> names(String filters) throws Exception {
    return fields(ask("runs?" + filters).getAsJsonArray("runs"), "name");
  }

  private static List<String> fields(JsonArray objects, String name) {
    return objects.asList().stream()
        .map(one -> one.getAsJsonObject().get(name).getAsString())
        .toList();
  }

  /** The JDK's client would not send another Host. */
  private String raw(String target, String... headers) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write(
              (target
                      + " HTTP/1.1\r\nConnection: close\r\n"
                      + String.join("\r\n", headers)
                      + "\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void withoutTheTokenNothingIsServedAndTheCookieOpensOnlyThePagesFiles() throws Exception {
    String host = "Host: " + address.getAuthority();
    for (String target :
        List.of(
            "GET /",
            "GET /app.js",
            "GET /api/runs",
            "POST /api/cancel",
            "GET /none",
            "GET /?token=wrong")) {
      assertThat(raw(target, host)).as(target).startsWith("HTTP/1.1 401");
    }
    String cookie =
        "Cookie: "
            + raw("GET /?" + address.getQuery(), host)
                .replaceFirst(
                    "(?si).*Set-Cookie: ([^;]*); Path=/; HttpOnly; SameSite=Strict.*", "$1");

    assertThat(raw("GET /lib/preact/preact.umd.js", host, cookie))
        .startsWith("HTTP/1.1 200")
        .contains("default-src 'self'");
    assertThat(raw("GET /../WebServer.class", host, cookie)).startsWith("HTTP/1.1 404");
    assertThat(raw("GET /?token=old", host, cookie)).startsWith("HTTP/1.1 401");
    assertThat(raw("GET /api/runs", host, cookie)).startsWith("HTTP/1.1 401");
  }

  @Test
  void anotherHostOrOriginIsTurnedAwayEvenWithTheToken() throws Exception {
    String target = "GET /api/runs?" + address.getQuery();

    assertThat(raw(target, "Host: localhost:9999")).as("a tunnel").startsWith("HTTP/1.1 200");
    assertThat(raw(target, "Host: 127.0.0.1.example.com")).startsWith("HTTP/1.1 403");
    assertThat(raw(target, "Host: " + address.getAuthority(), "Origin: http://127.0.0.1:1"))
        .startsWith("HTTP/1.1 403");
  }

  @Test
  void theHistoryIsFilteredCountedAndPagedThrough() throws Exception {
    Store store = new DiskStore(folder);
    for (int i = 0; i < 120; i++) {
      Records.launch(store, AppSpec.command("true").name("old " + i), Ticker.SYSTEM)
          .update(JournalRules::cancel);
    }
    long later = System.currentTimeMillis() + 1;
    Awaitility.await().until(() -> System.currentTimeMillis() > later);
    ended(AppSpec.command("false").name("Export").key("daily/Ü").tag("Nightly"));

    assertThat(names("text=EXPO+&state=failed")).containsExactly("Export");
    assertThat(names("text=ly/%C3%BC&tag=nightly&state=FAILED,LOST")).containsExactly("Export");
    assertThat(names("since=" + later)).containsExactly("Export");
    assertThat(names("key=daily")).isEmpty();
    Set<String> all = new HashSet<>();
    for (JsonElement cursor = new JsonPrimitive(""); !cursor.isJsonNull(); ) {
      JsonObject page = ask("runs?until=" + later + "&cursor=" + cursor.getAsString());
      all.addAll(fields(page.getAsJsonArray("runs"), "name"));
      cursor = page.has("partial") ? cursor : page.get("cursor");
    }
    assertThat(all).hasSize(120);
    JsonObject hours =
        ask("day?since=" + (later - Duration.ofMinutes(90).toMillis())).getAsJsonObject("hours");
    assertThat(hours.getAsJsonArray("CANCELLED").get(1).getAsInt()).isEqualTo(120);
  }

  @Test
  void lookingStartsNothingAndOnlyAPostChangesARun() throws Exception {
    Journal orphan = Records.launch(new DiskStore(folder), AppSpec.command("true"), Ticker.SYSTEM);
    String run = "?run=" + orphan.known().id();

    assertThat(ask("run" + run).get("waitingFor").getAsString()).contains("no live application");
    assertThat(names("state=PENDING")).hasSize(1);
    assertThat(send("GET", "cancel" + run).statusCode()).isEqualTo(405);
    assertThat(launcher.onlooker().records().list(orphan.known().folder())).hasSize(1);
    assertThat(send("POST", "rerun?run=key").body()).contains("not the id of a run");

    assertThat(send("POST", "cancel" + run).statusCode()).isEqualTo(200);
    assertThat(ask("run" + run).get("state").getAsString()).isEqualTo("CANCELLED");
  }

  @Test
  void noSecretIsSent() throws Exception {
    Run run =
        ended(
            AppSpec.command("true")
                .secret("a", "hush")
                .secretEnv("B", "hush")
                .setting("db.password", "hush")
                .env("API_TOKEN", "hush")
                .env("PLAIN", "shown"));

    assertThat(ask("run?run=" + run.id()).toString())
        .contains("shown", "db.password")
        .doesNotContain("hush");
    assertThat(send("POST", "rerun?run=" + run.id()).body()).contains("give these again");
  }

  @Test
  void longOutputOpensAtItsEndAndIsSearchedAcrossItsParts() throws Exception {
    int beforeBorder = (16 << 20) - 3;
    Run run =
        ended(
            AppSpec.command("sh")
                .args(
                    "-c",
                    "yes | head -c "
                        + beforeBorder
                        + "; echo 'Größe 1'; seq 100000; echo 'last größe größe'"));
    String stream = "?channel=stdout&run=" + run.id();

    JsonObject tail = ask("output" + stream);
    assertThat(new String(Base64.getDecoder().decode(tail.get("bytes").getAsString()), UTF_8))
        .endsWith("100000\nlast größe größe\n")
        .hasSizeLessThan(70_000);
    List<String> lines = new ArrayList<>();
    for (long from = 0; from < tail.get("size").getAsLong(); ) {
      JsonObject part = ask("search" + stream + "&text=gr%C3%96%C3%9Fe&from=" + from);
      lines.addAll(fields(part.getAsJsonArray("matches"), "line"));
      from = part.get("next").getAsLong();
    }
    assertThat(lines).containsExactly("yGröße 1", "last größe größe");
  }

  @Test
  void downloadsAreWholeAndNeverShown() throws Exception {
    Run run =
        ended(
            AppSpec.command("sh")
                .args("-c", "echo \"<b>$YARNAPP_INSTANCE\" | tee a.txt '\"é\".html'")
                .collect("*")
                .instances(2));
    String program = "?instance=1&run=" + run.id();

    assertThat(fields(ask("files" + program).getAsJsonArray("files"), "name"))
        .containsExactly("\"é\".html", "a.txt");
    for (String question :
        List.of("file" + program + "&index=0", "output-file" + program + "&channel=stdout")) {
      HttpResponse<String> file = send("GET", question);
      assertThat(file.body()).isEqualTo("<b>1\n");
      assertThat(file.headers().firstValue("Content-Type")).hasValue("application/octet-stream");
      assertThat(file.headers().firstValue("Content-Disposition").orElseThrow())
          .matches("attachment; filename\\*=UTF-8''[\\w.%-]+");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "run?run=none,404",
    "runs?state=odd,400",
    "runs?since=-1,400",
    "runs?cursor=junk,400",
    "output?run=,400",
    "nothing?a,404"
  })
  void aWrongQuestionGetsAPlainAnswer(String question, int status) throws Exception {
    assertThat(send("GET", question).statusCode()).isEqualTo(status);
  }
}
