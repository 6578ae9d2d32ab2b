// A run's instances as a grid.
import { Card, Link, STATES, State, WENT_WRONG, h } from "./parts.js";

const BY_INITIAL = Object.fromEntries(Object.keys(STATES).map((state) => [state[0], state]));
const MAX_CELLS = 600;

export function Instances({ run, chosen }) {
  const [only, setOnly] = preactHooks.useState();
  const [limit, setLimit] = preactHooks.useState(MAX_CELLS);
  const cells = [...run.instanceStates]
    .map((initial, number) => ({ number, state: BY_INITIAL[initial] }))
    .filter(({ state }) => !only || state === only);
  const wrong = ({ state }) => WENT_WRONG.includes(state);
  // Those that went wrong are shown even past the limit.
  const shown = cells.filter((cell, index) => index < limit || wrong(cell));
  return h(
    Card,
    {
      title: "Instances",
      id: "instances",
      aside: Object.entries(run.instanceCounts)
        .filter(([state, number]) => number > 0 || state === only)
        .map(([state, number]) =>
          h("button", { "aria-pressed": only === state, onClick: () => setOnly(only === state ? undefined : state) }, number, h(State, { state })),
        ),
    },
    h(
      "div",
      { class: "grid" },
      shown.map(({ number, state }) =>
        h(
          Link,
          {
            key: number,
            to: { run: run.id, instance: number },
            class: state,
            "aria-label": `Instance ${number}: ${STATES[state].label}`,
            "aria-current": String(number) === chosen ? "true" : undefined,
          },
          STATES[state].sign + " " + number,
        ),
      ),
      shown.length < cells.length && h("button", { onClick: () => setLimit(Infinity) }, `${cells.length - shown.length} more`),
    ),
  );
}
