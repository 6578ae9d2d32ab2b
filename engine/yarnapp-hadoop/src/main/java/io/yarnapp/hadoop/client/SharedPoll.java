package io.yarnapp.hadoop.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.hadoop.yarn.ApplicationReports;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/**
 * One question a second to the ResourceManager, about all the users whose runs a launcher follows.
 */
final class SharedPoll {
  private static final long FRESH_MILLIS = 1000;

  /** A user who has not asked for this long is left out. */
  private static final long ACTIVE_MILLIS = 5000;

  /** How long a user's own answer serves, while the shared one shows that nothing has ended. */
  private static final long REASON_MILLIS = 20_000;

  private final ResourceManagerClient launchers;
  private final Map<String, Long> askedAt = new HashMap<>();
  private Map<String, ApplicationReport> answer = Collections.emptyMap();
  private long answerExpires = Long.MIN_VALUE;

  SharedPoll(ResourceManagerClient launchers) {
    this.launchers = launchers;
  }

  /** It has none after an error, so that each user meets their own. */
  private synchronized Map<String, ApplicationReport> answerFor(String user) {
    long now = Ticker.SYSTEM.elapsed();
    askedAt.put(user, now);
    if (now >= answerExpires) {
      askedAt.values().removeIf(then -> now - then > ACTIVE_MILLIS);
      answer = new HashMap<>();
      try {
        launchers
            .live(ResourceManagerClient.TAG, new HashSet<>(askedAt.keySet()))
            .forEach(report -> answer.put(report.getApplicationId().toString(), report));
      } catch (IOException | Refusal e) {
        Log.recovered("Cannot ask for all users at once", e);
      }
      answerExpires = Ticker.SYSTEM.elapsed() + FRESH_MILLIS;
    }
    return answer;
  }

  /**
   * One user's part. The launcher's login may not be allowed to see why their applications wait, so
   * that is asked as the user, seldom.
   */
  final class Share {
    private final String user;
    private final ResourceManagerClient manager;
    private Map<String, DispatchReport> own = Collections.emptyMap();
    private long ownExpires = Long.MIN_VALUE;

    Share(String user, ResourceManagerClient manager) {
      this.user = user;
      this.manager = manager;
    }

    synchronized Map<String, DispatchReport> poll(Collection<String> wanted) throws IOException {
      Map<String, ApplicationReport> shared = answerFor(user);
      List<ApplicationReport> theirs =
          wanted.stream()
              .map(shared::get)
              .filter(report -> report != null && report.getUser().equals(user))
              .collect(toList());
      boolean allLive = theirs.size() == wanted.size();
      if (allLive && theirs.stream().noneMatch(ApplicationReports::isBlanked)) {
        return ApplicationReports.byId(theirs);
      }
      if (!allLive || !own.keySet().containsAll(wanted) || Ticker.SYSTEM.elapsed() >= ownExpires) {
        own = ApplicationReports.byId(manager.live(ResourceManagerClient.TAG));
        ownExpires = Ticker.SYSTEM.elapsed() + REASON_MILLIS;
      }
      return own;
    }
  }
}
