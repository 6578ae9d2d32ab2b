// A program's output: a window on one stream of one attempt, which follows its end.
import { go, query } from "./address.js";
import { ask, downloadOf, useRepeated } from "./api.js";
import { size } from "./format.js";
import { Card, Problem, h } from "./parts.js";
import { Search } from "./search.js";

const { useLayoutEffect, useMemo, useRef, useState } = preactHooks;

const PART = 64 << 10;
const MAX_WINDOW = 512 << 10;
const LONG_LINE = 4 << 10;
const COLOUR_CODES = /\x1b\[[\d;]*[A-Za-z]/g;

async function read(parameters) {
  const part = await ask("output", parameters);
  // One character stands for one byte until the window is shown.
  return { start: part.start, size: part.size, bytes: atob(part.bytes) };
}

const END = { mayBeginInLine: true };

const endOf = (part) => part.start + part.bytes.length;

function joined(earlier, later) {
  const bytes = (earlier.bytes + later.bytes).slice(-MAX_WINDOW);
  return { size: later.size, start: endOf(later) - bytes.length, bytes };
}

/** Leaves a line that the window cuts to the window beside it, unless that line is very long. */
function inWholeLines(part, mayBeginInLine) {
  const first = mayBeginInLine && part.start > 0 ? part.bytes.slice(0, LONG_LINE).indexOf("\n") + 1 : 0;
  const rest = endOf(part) < part.size ? part.bytes.length - part.bytes.lastIndexOf("\n") - 1 : 0;
  const end = part.bytes.length - (rest < LONG_LINE ? rest : 0);
  return first < end ? { ...part, start: part.start + first, bytes: part.bytes.slice(first, end) } : part;
}

const textOf = (bytes) =>
  new TextDecoder()
    .decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)), { stream: true })
    .replace(COLOUR_CODES, "")
    .replace(/\r\n?/g, "\n");

export function Output({ status, program, address }) {
  const attempt = status.history.find((one) => String(one.attempt) === address.attempt) ?? status.history.at(-1);
  const channel = address.channel ?? (status.stderrTail ? "stderr" : "stdout");
  const stream = { ...program, channel, attempt: attempt.attempt };
  const choose = (choice) => go({ ...address, ...choice }, { replace: true });
  return h(
    Card,
    {
      title: "Output",
      id: "output",
      aside: [
        status.history.length > 1 &&
          h(
            "select",
            { "aria-label": "Attempt", value: attempt.attempt, onChange: (event) => choose({ attempt: event.target.value }) },
            status.history.map((one) => h("option", { value: one.attempt }, "Attempt " + one.attempt)),
          ),
        ["stdout", "stderr"].map((name) =>
          h("button", { name, "aria-pressed": name === channel, onClick: () => choose({ channel: name }) }, name),
        ),
        h("a", downloadOf("output-file", stream), "Download"),
      ],
    },
    h(Stream, { stream, live: attempt.state === "RUNNING", key: query(stream) }),
  );
}

function Stream({ stream, live }) {
  // Where the window begins, unless it follows the end.
  const [{ from, mayBeginInLine }, setPlace] = useState(END);
  const [part, setPart] = useState();
  const box = useRef();
  const atEnd = useRef(true);
  let held;
  const error = useRepeated(`${from} ${mayBeginInLine} ${live}`, async (signal) => {
    const next = await read(from != null ? { ...stream, from, length: PART } : { ...stream, from: held && endOf(held) });
    // A program may write faster than a page can follow.
    held = from != null || !held ? next : endOf(next) < next.size ? await read(stream) : joined(held, next);
    if (!signal.aborted) setPart({ ...inWholeLines(held, mayBeginInLine), from });
    // The server's answers can be two seconds old, so one more follows an attempt's end.
    return from == null && (live || performance.now() - endedAt < 3000) ? undefined : Infinity;
  });
  const endedAt = useMemo(() => performance.now(), [live]);
  const text = useMemo(() => part && textOf(part.bytes), [part?.start, part?.bytes]);
  useLayoutEffect(() => {
    if (part?.from != null) box.current.scrollTop = 0;
    else if (atEnd.current) box.current.scrollTop = box.current.scrollHeight;
  }, [text, part?.from]);
  const move = (label, place, possible) =>
    h("button", { disabled: !possible, onClick: () => ((atEnd.current = true), setPlace(place)) }, label);
  return [
    h(Search, { stream, onChoose: (offset) => setPlace({ from: offset }) }),
    h(Problem, { error }),
    h(
      "pre",
      {
        ref: box,
        class: "terminal",
        tabindex: 0,
        "aria-label": stream.channel,
        "data-empty": part?.size === 0 ? `Nothing on ${stream.channel}${live ? " yet" : ""}.` : undefined,
        onScroll: ({ target }) => (atEnd.current = target.scrollHeight - target.scrollTop - target.clientHeight < 20),
      },
      text,
    ),
    part &&
      h(
        "footer",
        null,
        h(
          "span",
          { class: "hint" },
          part.bytes.length < part.size ? `${size(part.bytes.length)} of ${size(part.size)}, from byte ${part.start.toLocaleString()}` : size(part.size),
          live && from == null && " · following",
        ),
        (part.bytes.length < part.size || from != null) && [
          move("Start", { from: 0 }, part.start > 0),
          move("Earlier", { from: Math.max(0, part.start - PART), mayBeginInLine: true }, part.start > 0),
          move("Later", { from: endOf(part) }, endOf(part) < part.size),
          move("End", END, from != null),
        ],
      ),
  ];
}
