// The history: filters, the day's timeline and the table.
import { go } from "./address.js";
import { Card, Empty, Link, Problem, STATES, WENT_WRONG, h } from "./parts.js";
import { RunTable, Searching, useRuns } from "./table.js";
import { Timeline } from "./timeline.js";

const startOf = (date, laterDays = 0) => {
  const day = new Date(date + "T00:00");
  return day.setDate(day.getDate() + laterDays) || undefined;
};

export function Runs({ address }) {
  const { cursor, ...filters } = address;
  const { text, key, tag, state, from, to } = filters;
  const until = to && startOf(to, 1);
  const [page, error] = useRuns({ text, key, tag, state, cursor, until, since: from && startOf(from) });
  const junk = [from, to].find((date) => date && !startOf(date));
  return [
    h("h1", null, "Runs"),
    h(Problem, { error }),
    h(Problem, { error: junk && new Error(`“${junk}” is not a date such as 2027-01-31, so the search goes without it.`) }),
    h(Timeline, { filters, day: until && { since: startOf(to), until } }),
    h(
      Card,
      { title: "History", id: "history", aside: page && h("code", null, page.records) },
      h(Filters, { filters }),
      page ? h(Page, { page, filters, cursor }) : !error && h("p", { class: "hint" }, "Reading…"),
    ),
  ];
}

function Page({ page, filters, cursor }) {
  const filtered = Object.keys(filters).length > 0;
  return [
    page.runs.length > 0 && h(RunTable, page),
    h(Searching, { page }),
    page.runs.length === 0 &&
      !page.partial &&
      (filtered || cursor
        ? h(Empty, { title: "No run matches" }, h(Link, { to: {} }, "Show all runs"))
        : h(Empty, { title: "No runs yet" }, "Start one with ", h("code", null, "yarnapp exec hostname"), ", and it appears here.")),
    (cursor || page.cursor) &&
      h(
        "footer",
        null,
        cursor && h(Link, { to: filters, class: "button" }, "Newest"),
        page.cursor && h(Link, { to: { ...filters, cursor: page.cursor }, class: "button" }, "Older"),
      ),
  ];
}

function Filters({ filters }) {
  const change = (name) => (event) =>
    go({ ...filters, [name]: event.target.value }, { replace: true });
  const field = (label, name, type, more) =>
    h("label", null, label, h("input", { name, type, value: filters[name] ?? "", onInput: change(name), ...more }));
  return h(
    "form",
    { role: "search", onSubmit: (event) => event.preventDefault() },
    field("Search", "text", "search", { placeholder: "Name, key, tag or id" }),
    filters.key && field("Exact key", "key", "search"),
    field("Tag", "tag", "search"),
    h(
      "label",
      null,
      "State",
      h(
        "select",
        { name: "state", value: filters.state?.toUpperCase() ?? "", onChange: change("state") },
        h("option", { value: "" }, "Any"),
        h("option", { value: "PENDING,RUNNING" }, "Live"),
        h("option", { value: WENT_WRONG.join() }, "Went wrong"),
        Object.entries(STATES).map(([value, { label }]) => h("option", { value }, label)),
      ),
    ),
    field("From", "from", "date"),
    field("To", "to", "date"),
  );
}
