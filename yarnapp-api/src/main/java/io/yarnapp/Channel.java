package io.yarnapp;

/** One of a program's two output streams. */
public enum Channel {
  STDOUT,
  STDERR
}
