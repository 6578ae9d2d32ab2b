package io.yarnapp.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/**
 * The person on call, in Chromium, with bin/yarnapp web on a real cluster. The tests share one
 * history.
 */
@Tag("browser")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WebPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)></td><script>alert(2)</script>";

  @TempDir static Path folder;
  private static TestCluster cluster;
  private static Launcher launcher;
  private static TestProcess web;
  private static Browser browser;
  private static String home;

  @BeforeAll
  static void start() throws Exception {
    cluster = TestCluster.builder().separateJvms(true).start();
    launcher = Launcher.open("native-am", cluster.settings());
    web =
        new Shell(folder, Map.of("HADOOP_CONF_DIR", cluster.confDir().toString()))
            .start("exec yarnapp web >address");
    Path printed = folder.resolve("address");
    web.awaitWhileAlive(() -> Files.exists(printed) && Files.readString(printed).endsWith("\n"));
    browser = new Browser(folder);
    browser.driver.get(Files.readString(printed).trim());
    home = Files.readString(printed).replaceFirst("(?s)\\?.*", "");
  }

  @AfterAll
  static void stop() throws Exception {
    try (TestCluster _ = cluster;
        Launcher _ = launcher;
        Browser _ = browser) {
      web.terminate().exits(0);
    }
  }

  private static AppSpec.Builder script(String name, String text) {
    return AppSpec.command("sh").args("-c", text).name(name).pool("etl");
  }

  private static Run open(AppSpec.Builder spec) {
    Run run = launcher.launch(spec.build());
    browser.driver.get(home + "?run=" + run.id());
    return run;
  }

  @Test
  @Order(1)
  void theTokenLeavesTheAddressAndAnEmptyHistorySaysWhatToDo() throws Exception {
    browser.awaitText("#history", "No runs yet", "yarnapp exec");

    assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
    browser.photograph("empty");
  }

  @Test
  @Order(2)
  void aFailedRunIsFoundWithItsCauseItsAttemptsAndItsFiles() throws Exception {
    launcher
        .launch(
            script("load-orders", "echo rows=48211 >>$YARNAPP_RESULTS")
                .key("orders/2027-01-08")
                .tag("nightly")
                .build())
        .await();
    browser.awaitText("#history", "load-orders", "Succeeded");
    launcher
        .launch(
            script(
                    "export-invoices",
                    "echo attempt $YARNAPP_ATTEMPT; seq 3 >part.csv; echo rows=3 >>$YARNAPP_RESULTS; sleep 2; echo 'cannot reach billing-db:5432' >&2; exit 3")
                .key("invoices/2027-01-08")
                .tag("nightly")
                .retries(1)
                .collect("*.csv")
                .build())
        .await();

    browser.driver.get(home + "?from=yesterday");
    browser.awaitText(".problem", "“yesterday” is not a date");
    browser.awaitText("#history", "load-orders", "export-invoices");

    browser.driver.get(home);
    browser.click(".counts .FAILED");
    browser.find("input[name=text]").sendKeys("INVOICES");
    browser.driver.navigate().refresh();
    browser.awaitText("#history", "export-invoices");
    assertThat(browser.text("#history")).doesNotContain("load-orders");
    browser.find("#history .what a").sendKeys(Keys.ENTER);

    browser.awaitText(".cause", "exited with code 3", "cannot reach billing-db");
    browser.awaitText("#attempts", "Queued", "of 640 MiB");
    browser.awaitText("#key", "export-invoices");
    assertThat(browser.find(".summary a[target]").getAttribute("href"))
        .contains("/cluster/app/application_");
    browser.click("#files li a");
    Browser.eventually()
        .untilAsserted(() -> assertThat(folder.resolve("part.csv")).hasContent("1\n2\n3"));
    browser.photograph("run");
    browser.click("#output button[name=stdout]");
    browser.awaitText(".terminal", "attempt 2");
    browser.click("#output option[value='1']");
    browser.awaitText(".terminal", "attempt 1");
  }

  @Test
  @Order(3)
  void liveOutputIsFollowedAndARunIsCancelledAndRerunOnlyWhenConfirmed() throws Exception {
    Path next = folder.resolve("next");
    Run run =
        open(
            script(
                "reindex-catalog",
                "seq -f 'batch %g' 20000; until [ -e "
                    + next
                    + " ]; do sleep 0.1; done; echo 'späte Zeile'; exec sleep 600"));
    browser.awaitText(".terminal", "batch 20000");
    assertThat(browser.text(".terminal")).startsWith("batch ");
    Files.createFile(next);
    browser.awaitText(".terminal", "späte Zeile");
    browser.find("#output input").sendKeys("BATCH 777", Keys.ENTER);
    browser.awaitText(".matches", "11 lines");
    browser.click(".matches li button");
    Browser.eventually()
        .untilAsserted(() -> assertThat(browser.text(".terminal")).startsWith("batch 777\n"));
    browser.photograph("live");
    for (String button : List.of("Later", "Later", "Earlier")) {
      String before = browser.text("#output footer");
      browser.driver.findElement(By.xpath("//button[text()='" + button + "']")).click();
      Browser.eventually().until(() -> !browser.text("#output footer").equals(before));
      assertThat(browser.text(".terminal").lines())
          .allMatch(line -> line.matches("batch \\d+|späte Zeile"));
    }

    browser.click("#cancel");
    browser.photograph("confirmation");
    browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
    assertThat(((RunHandle) run).record().cancelRequested()).isFalse();
    browser.click("#cancel");
    browser.click("#confirm");
    browser.awaitText(".title", "Cancelled");
    assertThat(run.await().state()).isEqualTo(RunState.CANCELLED);

    browser.click("#rerun");
    browser.click("#confirm");
    browser.awaitText(".title", "Running");
    assertThat(browser.driver.getCurrentUrl()).doesNotContain(run.id());
    browser.click("nav a[href*=pools]");
    browser.awaitText("main", "etl", "Workers", "Backlog", "reindex-catalog");
    browser.photograph("pools");
  }

  @Test
  @Order(4)
  void oneClickLeadsFromTheGridToAFailedInstancesOutput() throws Exception {
    open(
        script(
                "backfill-clicks",
                "[ $YARNAPP_INSTANCE != 17 ] || { echo 'no partition for day 17' >&2; exit 1; }")
            .instances(31)
            .parallelism(2));

    browser.awaitText(".title", "Failed");
    browser.click(".grid .FAILED");

    browser.awaitText(".terminal", "no partition for day 17");
    assertThat(browser.driver.findElements(By.cssSelector(".grid .SUCCEEDED"))).hasSize(30);
    browser.show(1280, "dark");
    browser.photograph("instances-dark");
    browser.show(380, "light");
    browser.photograph("instances-narrow");
    browser.click("nav .brand");
    browser.awaitText(".counts", "2\n✕\nFailed");
    browser.photograph("runs-narrow");
    browser.show(1280, "light");
    browser.photograph("runs");
  }

  @Test
  @Order(5)
  void markupInEveryFieldStaysText() throws Exception {
    AppSpec.Builder spec =
        script(
            MARKUP,
            "echo \"$0\"; echo \"$0\" >&2; echo \"<i>=$0\" >>$YARNAPP_RESULTS; touch '<img src=x onerror=alert(3)>'; exit 1");
    open(
        spec.args(MARKUP)
            .key(MARKUP)
            .tag(MARKUP)
            .env("<i>", MARKUP)
            .setting("<i>", MARKUP)
            .collect("<*"));

    for (String part :
        List.of("h1", ".cause", ".summary", ".terminal", "#results", "#spec", "#key")) {
      browser.awaitText(part, MARKUP);
    }
    browser.awaitText("#files", "<img src=x");
    browser.find("#output input").sendKeys("<script>", Keys.ENTER);
    browser.awaitText(".matches", MARKUP);
    browser.click("#rerun");
    browser.awaitText("dialog", MARKUP);

    assertThat(browser.driver.findElements(By.cssSelector("main img, main script"))).isEmpty();
    assertThat(browser.errors())
        .as("so far, which any request to another host would be among")
        .isEmpty();
  }

  @Test
  @Order(6)
  void itWorksWithoutTheResourceManagerAndSaysWhenHdfsIsAway() throws Exception {
    cluster.faults().resourceManager().kill();
    browser.driver.get(home + "?state=RUNNING");
    browser.awaitText("#history", "reindex-catalog", "ResourceManager is unreachable");

    cluster.faults().nameNode().kill();
    browser.awaitText(".problem", "out of reach", "keeps trying");

    assertThat(browser.text("#history")).contains("reindex-catalog");
    browser.photograph("outage");
  }
}
