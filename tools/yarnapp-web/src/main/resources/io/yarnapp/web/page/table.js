// A table of runs, and the search that fills it.
import { heardAt, useAnswer } from "./api.js";
import { duration, moment } from "./format.js";
import { Link, State, h } from "./parts.js";

/** Keeps a page of runs current. While it is not full, each turn searches further back. */
export const useRuns = (search) =>
  useAnswer("runs", search, (page) => {
    // A search that has to pass over the whole history is repeated less often.
    const rare = !page.cursor && (search.text || search.key || search.tag || search.state);
    return page.partial ? 0 : rare ? 4000 : 1000;
  });

export const Searching = ({ page }) =>
  page.partial && h("p", { class: "hint", role: "status" }, "Searching older runs…");

export const RunTable = ({ runs, current }) =>
  h(
    "table",
    { class: "runs" },
    h(
      "thead",
      null,
      h("tr", null, ["State", "Run", "Launched", "Took"].map((title) => h("th", { scope: "col" }, title))),
    ),
    h("tbody", null, runs.map((run) => h(Row, { run, current, key: run.id }))),
  );

const Row = ({ run, current }) =>
  h(
    "tr",
    { "aria-current": run.id === current ? "true" : undefined },
    h("td", null, h(State, run)),
    h(
      "td",
      { class: "what" },
      h(Link, { to: { run: run.id } }, h("bdi", null, run.name)),
      run.key && h("code", null, run.key),
      run.tags.map((tag) => h(Link, { to: { tag }, class: "tag" }, tag)),
      run.note && h("div", { class: "note" }, run.note),
    ),
    h("td", { class: "figure" }, moment(run.launchedAt)),
    h("td", { class: "figure" }, duration((run.endedAt ?? heardAt) - run.launchedAt)),
  );
