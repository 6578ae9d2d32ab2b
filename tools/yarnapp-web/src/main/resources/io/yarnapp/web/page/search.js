// Searching a whole stream, which the server does a part at a time.
import { ask, useRepeated } from "./api.js";
import { count } from "./format.js";
import { Problem, h } from "./parts.js";

const ENOUGH = 200;

export function Search({ stream, onChoose }) {
  const [wanted, setWanted] = preactHooks.useState();
  const submit = (event) => {
    event.preventDefault();
    setWanted({ text: event.target.elements.text.value, at: Date.now() });
  };
  return [
    h(
      "form",
      { role: "search", onSubmit: submit },
      h("input", {
        name: "text",
        type: "search",
        placeholder: "Search all of " + stream.channel,
        "aria-label": "Search the output",
        onInput: (event) => event.target.value || setWanted(undefined),
      }),
      h("button", null, "Find"),
    ),
    wanted?.text && h(Matches, { stream, text: wanted.text, onChoose, key: wanted.at }),
  ];
}

function Matches({ stream, text, onChoose }) {
  const [found, setFound] = preactHooks.useState({ matches: [], next: 0, size: 1 });
  const isDone = ({ matches, next, size }) => next >= size || matches.length >= ENOUGH;
  let soFar = found;
  const error = useRepeated(text, async () => {
    const part = await ask("search", { ...stream, text, from: soFar.next });
    soFar = { ...part, matches: [...soFar.matches, ...part.matches] };
    setFound(soFar);
    return isDone(soFar) ? Infinity : 0;
  });
  const lines = count(found.matches.length, "line");
  return h(
    "div",
    { class: "matches" },
    h(Problem, { error }),
    h(
      "p",
      { class: "hint", role: "status" },
      !isDone(found) ? `${lines} in the first ${Math.floor((100 * found.next) / found.size)}%…` : found.next < found.size ? `The first ${lines}` : lines,
    ),
    h("ol", null, found.matches.map(({ offset, line }) => h("li", null, h("button", { onClick: () => onChoose(offset) }, line)))),
  );
}
