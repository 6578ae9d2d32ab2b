package io.yarnapp.web;

import io.yarnapp.RunState;
import io.yarnapp.core.Texts;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The filters of the table. */
final class Search {
  final long since;
  final Optional<Long> until;
  private final Optional<String> text;
  private final Optional<String> key;
  private final Optional<String> tag;
  private final Set<RunState> states;

  Search(Request request) {
    since = request.number("since").orElse(0L);
    until = request.number("until");
    text = request.optional("text").map(String::trim).map(Search::lower);
    key = request.optional("key");
    tag = request.optional("tag").map(String::trim);
    states =
        request
            .optional("state")
            .map(names ->
                Texts.commaSeparated(names).stream()
                    .map(Search::stateOf)
                    .collect(Collectors.toSet()))
            .orElseGet(() -> EnumSet.allOf(RunState.class));
  }

  boolean wantsOnlyLiveRuns() {
    return states.stream().noneMatch(RunState::isFinal);
  }

  boolean keeps(Row run) {
    return states.contains(run.state)
        && key.map(wanted -> wanted.equals(run.key)).orElse(true)
        && tag.map(wanted -> run.tags.stream().anyMatch(wanted::equalsIgnoreCase)).orElse(true)
        && text.map(wanted ->
                Stream.concat(
                        Stream.of(run.id, run.name, Objects.toString(run.key, "")),
                        run.tags.stream())
                    .anyMatch(field -> lower(field).contains(wanted)))
            .orElse(true);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static RunState stateOf(String name) {
    return Stream.of(RunState.values())
        .filter(state -> state.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new HttpError(400, "No state is called \"" + name + "\""));
  }
}
