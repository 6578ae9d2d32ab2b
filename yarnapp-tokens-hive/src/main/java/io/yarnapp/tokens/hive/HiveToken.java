package io.yarnapp.tokens.hive;

import io.yarnapp.hadoop.security.TokenRequest;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;

/**
 * A token as Hive's servers issue it. YARN has no renewer for its kind, so it lasts until its first
 * renewal would be due.
 */
final class HiveToken {
  final Token<?> token = new Token<>();
  private final Dates dates = new Dates();
  private long expires;

  HiveToken(String encoded) throws IOException {
    token.decodeFromUrlString(encoded);
    dates.readFields(new DataInputStream(new ByteArrayInputStream(token.getIdentifier())));
    expires = dates.getMaxDate();
  }

  long issued() {
    return dates.getIssueDate();
  }

  HiveToken expiringBy(long time) {
    expires = Math.min(expires, time);
    return this;
  }

  void addTo(TokenRequest request, String alias) {
    request.add(alias, token, issued(), expires);
  }

  /** Hive's own identifier adds nothing to Hadoop's. */
  private static final class Dates extends AbstractDelegationTokenIdentifier {
    @Override
    public Text getKind() {
      return new Text("HIVE_DELEGATION_TOKEN");
    }
  }
}
