package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Expands patterns on this machine's disk. */
final class Globs {
  private static final Pattern LINE_BREAK = Pattern.compile("\\v");

  private Globs() {}

  /**
   * Returns what a pattern matches, in order of name. A name that exists stands for itself, and
   * {@code **} crosses folders but no links.
   */
  static List<Path> expand(Path pattern) throws IOException {
    Path parent = pattern.getParent();
    if (parent == null || Files.exists(pattern)) {
      return new ArrayList<>(Collections.singleton(pattern));
    }
    int deep = 0;
    while (deep < pattern.getNameCount() - 1 && !pattern.getName(deep).toString().contains("**")) {
      deep++;
    }
    Path rest = pattern.subpath(deep, pattern.getNameCount());
    int depth = rest.toString().contains("**") ? Integer.MAX_VALUE : 1;
    PathMatcher matcher = matcherOf(rest, pattern);
    for (int up = rest.getNameCount(); up > 1; up--) {
      parent = requireNonNull(parent.getParent());
    }
    List<Path> matches = new ArrayList<>();
    for (Path folder : expand(parent)) {
      addMatches(folder, folder, matcher, depth, matches);
    }
    return matches;
  }

  private static void addMatches(
      Path top, Path folder, PathMatcher matcher, int depth, List<Path> matches)
      throws IOException {
    for (Path child :
        Files.isDirectory(folder) ? LocalFiles.children(folder) : Collections.<Path>emptyList()) {
      if (matcher.matches(top.relativize(child))) {
        matches.add(child);
      } else if (depth > 1 && !Files.isSymbolicLink(child)) {
        addMatches(top, child, matcher, depth - 1, matches);
      }
    }
  }

  /**
   * In Java's syntax, two stars and a slash need a folder; in a shell's they may stand for none.
   */
  private static PathMatcher matcherOf(Path rest, Path pattern) {
    try {
      String glob = "glob:" + onOneLine(rest);
      PathMatcher written = rest.getFileSystem().getPathMatcher(glob);
      PathMatcher direct =
          rest.getFileSystem().getPathMatcher(glob.replaceAll("(?<=^glob:|/)\\*\\*/", ""));
      return path -> {
        Path plain = onOneLine(path);
        return written.matches(plain) || direct.matches(plain);
      };
    } catch (PatternSyntaxException e) {
      throw new Refusal("this is not a valid glob: " + pattern, e);
    }
  }

  /** Java's two stars stop at a line break in a name. */
  private static Path onOneLine(Path path) {
    Matcher breaks = LINE_BREAK.matcher(path.toString());
    return breaks.find() ? path.getFileSystem().getPath(breaks.replaceAll("\1")) : path;
  }
}
