package io.yarnapp.web;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the table knows of a run. Its fields are its JSON, and few, since many are kept. */
final class Row {
  private static final int MAX_NOTE = 300;

  final String id;
  final String name;
  final @Nullable String key;
  final List<String> tags;
  final RunState state;
  final long launchedAt;
  final @Nullable Long endedAt;

  /** Why it has failed or waits, or what its program says. */
  final @Nullable String note;

  Row(RunStatus run) {
    id = run.id();
    name = Texts.start(run.name(), MAX_NOTE);
    key = run.key().orElse(null);
    tags = new ArrayList<>(run.tags());
    state = run.state();
    launchedAt = run.launchedAt().toEpochMilli();
    endedAt = run.outcome().map(outcome -> outcome.endedAt().toEpochMilli()).orElse(null);
    Optional<String> said =
        run.outcome().isPresent()
            ? run.outcome().filter(outcome -> !outcome.succeeded()).map(Outcome::message)
            : run.waitingFor().isPresent() ? run.waitingFor() : run.statusLine();
    note = said.map(text -> Texts.start(text, MAX_NOTE)).orElse(null);
  }
}
