package io.yarnapp.web;

import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files. */
final class PageFiles {
  private static final Pattern NAME =
      Pattern.compile("(?:/[a-z]+)*/[a-z]+(?:\\.[a-z]+)*\\.(html|js|css|svg)");

  private PageFiles() {}

  static void send(Request request) throws IOException {
    request.expect("GET");
    Matcher name = NAME.matcher(request.path().equals("/") ? "/index.html" : request.path());
    InputStream file =
        name.matches() ? PageFiles.class.getResourceAsStream("page" + name.group()) : null;
    if (file == null) {
      throw new HttpError(404, "There is no such page");
    }
    String suffix = name.group(1);
    String type =
        suffix.equals("svg")
            ? "image/svg+xml"
            : suffix.equals("js") ? "text/javascript" : "text/" + suffix;
    request.send(200, type + "; charset=utf-8", LocalFiles.drain(file));
  }
}
