package io.yarnapp.bench;

/** The program that every contender runs: it only prints when it started. */
public final class Idle {
  private Idle() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    System.out.println(System.currentTimeMillis());
  }
}
