package io.yarnapp.bench;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Paths;

/** A program that does one kind of work, and says on standard error how long that took it. */
public final class Busy {
  private Busy() {}

  /** Takes {@code bytes}, {@code lines}, {@code compute}, {@code clock} or {@code sleep}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    long start = System.nanoTime();
    switch (args[0]) {
      case "bytes" -> {
        byte[] block = new byte[50_000];
        for (int i = 0; i < 20_000; i++) {
          System.out.write(block);
        }
      }
      case "lines" -> {
        for (int i = 0; i < 1_000_000; i++) {
          System.out.println("line " + i);
        }
      }
      case "compute" ->
          System.out.println(BigInteger.valueOf(3).pow(6_000_000).toString().length());
      case "clock" -> {
        for (int i = 0; i < 20; i++) {
          System.out.println(System.currentTimeMillis());
          Thread.sleep(170);
        }
      }
      default -> Thread.sleep(600_000);
    }
    System.err.println((System.nanoTime() - start) / 1e9 + " " + parentPeakMegabytes());
  }

  private static long parentPeakMegabytes() throws IOException {
    return statusField(Long.toString(statusField("self", "PPid")), "VmHWM") / 1024;
  }

  static long statusField(String process, String field) throws IOException {
    return Files.readAllLines(Paths.get("/proc", process, "status")).stream()
        .filter(line -> line.startsWith(field + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
