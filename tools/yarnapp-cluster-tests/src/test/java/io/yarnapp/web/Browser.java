package io.yarnapp.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** A headless Chromium from the PATH. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  Browser(Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    show(1280, "light");
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(":", -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"));
  }

  void show(int width, String theme) {
    resize(width, 800);
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
  }

  private void resize(long width, long height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInSameThread().ignoreExceptions().atMost(Duration.ofMinutes(1));
  }

  WebElement find(String selector) {
    return eventually().until(() -> driver.findElement(By.cssSelector(selector)), element -> true);
  }

  void click(String selector) {
    eventually().untilAsserted(() -> driver.findElement(By.cssSelector(selector)).click());
  }

  String text(String selector) {
    return driver.findElement(By.cssSelector(selector)).getText();
  }

  void awaitText(String selector, String... parts) {
    eventually().untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  /**
   * Checks that the page needs no scrolling to the side, and saves all of it in target/screenshots.
   */
  void photograph(String name) throws IOException {
    long width = (Long) driver.executeScript("return innerWidth");
    assertThat((Long) driver.executeScript("return document.documentElement.scrollWidth"))
        .as(name)
        .isLessThanOrEqualTo(width);
    resize(width, (Long) driver.executeScript("return document.body.scrollHeight"));
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
    resize(width, 800);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
