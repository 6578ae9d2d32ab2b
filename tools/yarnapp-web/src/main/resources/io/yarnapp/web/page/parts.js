// What several views are made of. Preact puts every value into the page as text.
import { addressOf, go } from "./address.js";

export const { h } = preact;

/** Each state has a sign and a word, so that none depends on its colour. */
export const STATES = {
  PENDING: { sign: "○", label: "Pending" },
  RUNNING: { sign: "▶\uFE0E", label: "Running" },
  SUCCEEDED: { sign: "✓", label: "Succeeded" },
  FAILED: { sign: "✕", label: "Failed" },
  TIMED_OUT: { sign: "◷", label: "Timed out" },
  CANCELLED: { sign: "⊘", label: "Cancelled" },
  LOST: { sign: "?", label: "Lost" },
};

export const WENT_WRONG = ["FAILED", "TIMED_OUT", "LOST"];

export const isLive = (state) => state === "PENDING" || state === "RUNNING";

export const State = ({ state }) =>
  h(
    "span",
    { class: "state " + state },
    h("span", { "aria-hidden": true }, STATES[state].sign),
    STATES[state].label,
  );

export const Link = ({ to, children, ...attributes }) =>
  h(
    "a",
    {
      ...attributes,
      href: addressOf(to),
      onClick: (event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        go(to);
      },
    },
    children,
  );

export const Card = ({ title, aside, children, id }) =>
  h(
    "section",
    { class: "card", id },
    h("header", null, h("h2", null, title), aside && h("div", { class: "aside" }, aside)),
    children,
  );

export const Problem = ({ error }) =>
  error &&
  h(
    "p",
    { class: "problem", role: "alert" },
    error.message,
    error.status === 503 && h("strong", null, "This page keeps trying, and shows what it last knew."),
  );

export const Empty = ({ title, children }) =>
  h("div", { class: "empty" }, h("strong", null, title), h("p", null, children));

/** Takes labels with their values, and leaves out those that have none. */
export const Facts = ({ facts }) =>
  h(
    "dl",
    null,
    facts
      .filter(([, value]) => value != null && value !== "" && value !== false)
      .map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value))),
  );

export const Meter = ({ value, max, label }) =>
  h("span", { class: "meter" }, h("progress", { value, max, "aria-label": label }), label);
