// A program's attempts on one time axis.
import { heardAt } from "./api.js";
import { duration, moment, size } from "./format.js";
import { Card, Meter, State, h } from "./parts.js";

export function Attempts({ launchedAt, endedAt, history, spec }) {
  const time = (text) => (text ? new Date(text).getTime() : heardAt);
  const first = time(launchedAt);
  // The hosts' clocks may disagree.
  const last = Math.max(first + 1, time(endedAt), ...history.map((attempt) => time(attempt.endedAt)));
  const share = (millis) => (100 * Math.max(0, millis)) / (last - first) + "%";
  const span = (kind, from, to) => h("span", { class: kind, style: { left: share(from - first), width: share(to - from) } });
  return h(
    Card,
    { title: "Attempts", id: "attempts", aside: [h("i", { class: "queued" }), "queued", h("i"), "running"] },
    h(
      "ol",
      { class: "attempts" },
      history.map((attempt, index) => {
        const queued = index === 0 ? first : time(history[index - 1].endedAt);
        const [start, end] = [time(attempt.startedAt), time(attempt.endedAt)];
        return h(
          "li",
          null,
          h("div", { class: "which" }, h("strong", null, attempt.attempt), h(State, attempt)),
          h("div", { class: "axis", "aria-hidden": true }, span("queued", queued, start), span(attempt.state, start, end)),
          h(
            "div",
            { class: "details" },
            h("span", null, `Queued ${duration(start - queued)}, ran ${duration(end - start)} on ${attempt.host}`),
            attempt.peakMemoryBytes &&
              h(Meter, {
                value: attempt.peakMemoryBytes,
                max: spec.memoryBytes,
                label: `Peak memory ${size(attempt.peakMemoryBytes)} of ${size(spec.memoryBytes)}`,
              }),
            attempt.state !== "SUCCEEDED" && index < history.length - 1 && h("span", null, attempt.message),
          ),
        );
      }),
    ),
    h("div", { class: "ends" }, h("span", null, moment(first)), h("span", null, moment(last))),
  );
}
