package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Hashes;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Lets in only the user who has the token. A browser sends its cookies to every port of a host,
 * where another user may listen. So the cookie opens only the page's own files, and each question
 * about a run needs the token itself.
 */
final class Gate {
  private static final Pattern OWN_HOST =
      Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");

  final String token = Hashes.hex(Hashes.randomBytes(24));
  private final String cookie;

  Gate(int port) {
    cookie = "yarnapp-" + port + "=" + Hashes.sha256(token);
  }

  void check(Request request) {
    String host = request.header("Host").orElse("");
    // A tunnel may have another port.
    if (!OWN_HOST.matcher(host).matches()
        || !request.header("Origin").map(("http://" + host)::equals).orElse(true)) {
      throw new HttpError(403, "This page answers only to itself, at 127.0.0.1 or localhost");
    }
    boolean hasToken =
        isSame(request.header("Authorization").orElse(""), "Bearer " + token)
            || isSame(request.optional("token").orElse(""), token);
    // An old address must not replace the token that the page has stored.
    boolean hasCookie =
        !request.optional("token").isPresent()
            && Arrays.stream(request.header("Cookie").orElse("").split("; *", -1))
                .anyMatch(given -> isSame(given, cookie));
    if (!hasToken && (request.isForApi() || !hasCookie)) {
      throw new HttpError(401, "Open the address that \"yarnapp web\" has printed, with its token");
    }
    if (!request.isForApi()) {
      request.setHeader("Set-Cookie", cookie + "; Path=/; HttpOnly; SameSite=Strict");
    }
  }

  private static boolean isSame(String given, String wanted) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), wanted.getBytes(UTF_8));
  }
}
