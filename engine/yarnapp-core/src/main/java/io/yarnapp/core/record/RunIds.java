package io.yarnapp.core.record;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Run ids, which sort by launch time and name the folder of their record. */
public final class RunIds {

  private static final Pattern FORM = Pattern.compile("\\d{8}-\\d{9}-[0-9a-f]{8}");
  private static final Pattern INSTANCE = Pattern.compile(FORM + "\\.(\\d{1,5})");
  private static final int LENGTH = 27;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private RunIds() {}

  /** Returns a new id. */
  public static String create(long now) {
    return prefixAt(now) + "-" + Hashes.nonce().substring(8);
  }

  /** Returns a text that sorts after earlier runs' ids and before those of this time and later. */
  public static String prefixAt(long time) {
    return TIME.format(Instant.ofEpochMilli(Math.max(0, time)));
  }

  /** Returns when the run with this id was launched. */
  static long timeOf(String id) {
    return Instant.from(TIME.parse(id.substring(0, id.lastIndexOf('-')))).toEpochMilli();
  }

  /** Returns whether the text has the form of an id, and so is safe in a path. */
  public static boolean isId(String text) {
    return FORM.matcher(text).matches();
  }

  /** Returns the id of one instance's record. */
  public static String ofInstance(String run, int number) {
    return run + "." + number;
  }

  /** Returns the number in the id of an instance's record; nothing for any other text. */
  public static OptionalInt instanceIn(String text) {
    Matcher form = INSTANCE.matcher(text);
    return form.matches() ? OptionalInt.of(Integer.parseInt(form.group(1))) : OptionalInt.empty();
  }

  /** Returns the run's id with which a text starts, or all of a shorter text. */
  public static String runIn(String text) {
    return text.substring(0, Math.min(text.length(), LENGTH));
  }

  /** Returns the folder of a run's record, or of an instance's. */
  public static String folder(String id) {
    return id.length() > LENGTH
        ? instancesFolder(runIn(id)) + "/" + id.substring(LENGTH + 1)
        : Folders.RUNS + "/" + id.substring(0, 8) + "/" + id.substring(9, 11) + "/" + id;
  }

  static String instancesFolder(String run) {
    return folder(run) + "/instances";
  }

  /** Sorts after every id. */
  public static final String AFTER_ALL = "~";

  /**
   * Visits the ids that sort before one text and not before another, newest first, until the
   * visitor returns false.
   */
  public static void visit(ReadableStore store, String newest, String oldest, Visitor visitor)
      throws IOException {
    for (String day : descending(store, Folders.RUNS, "", newest)) {
      for (String hour : descending(store, Folders.RUNS + "/" + day, day + "-", newest)) {
        for (String id : descending(store, Folders.RUNS + "/" + day + "/" + hour, "", newest)) {
          if (isId(id) && (id.compareTo(oldest) < 0 || !visitor.visit(id))) {
            return;
          }
        }
      }
    }
  }

  private static List<String> descending(
      ReadableStore store, String folder, String prefix, String limit) throws IOException {
    return store.list(folder).stream()
        .map(item -> item.name)
        .filter(name -> Character.isDigit(name.charAt(0)) && (prefix + name).compareTo(limit) < 0)
        .sorted(Comparator.reverseOrder())
        .collect(toList());
  }

  /** Receives an id, and says whether to go on. */
  @FunctionalInterface
  public interface Visitor {
    boolean visit(String id) throws IOException;
  }
}
