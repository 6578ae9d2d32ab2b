// A day's runs by hour and state.
import { useAnswer } from "./api.js";
import { Card, Link, STATES, State, h } from "./parts.js";

const { useEffect, useRef } = preactHooks;
const HOUR = 3_600_000;

function last24Hours() {
  const since = new Date().setMinutes(0, 0, 0) - 23 * HOUR;
  return { since, until: since + 24 * HOUR };
}

export function Timeline({ filters, day: chosen }) {
  const day = chosen || last24Hours();
  const { text, key, tag } = filters;
  const [answer] = useAnswer("day", { ...day, text, key, tag }, ({ partial }) => (partial ? 0 : 5000));
  const hours = answer?.hours ?? {};
  const total = (state) => (hours[state] ?? []).reduce((sum, runs) => sum + runs, 0);
  return h(
    Card,
    {
      title: chosen ? new Date(day.since).toLocaleDateString(undefined, { dateStyle: "full" }) : "Last 24 hours",
      id: "day",
      aside: (!answer || answer.partial) && "Counting…",
    },
    h(
      "div",
      { class: "counts" },
      Object.keys(STATES).map((state) => {
        const chosenState = filters.state === state;
        return h(
          Link,
          { to: { ...filters, state: chosenState ? "" : state }, "aria-current": chosenState ? "true" : undefined },
          h("strong", { class: total(state) ? "" : "none" }, total(state).toLocaleString()),
          h(State, { state }),
        );
      }),
    ),
    h(Bars, { day, hours }),
  );
}

function Bars({ day, hours }) {
  const canvas = useRef();
  const chart = useRef();
  useEffect(() => {
    chart.current = new Chart(canvas.current, {
      type: "bar",
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: { legend: { display: false }, tooltip: { filter: (item) => item.raw > 0 } },
        scales: {
          x: { stacked: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16, maxTicksLimit: 12 } },
          y: { stacked: true, border: { display: false }, grid: {}, ticks: { precision: 0, maxTicksLimit: 4 } },
        },
      },
    });
    return () => chart.current.destroy();
  }, []);
  useEffect(() => {
    // A canvas cannot read the colours of the theme by itself.
    const colourOf = (selector) => getComputedStyle(document.querySelector(selector)).color;
    const { x, y } = chart.current.options.scales;
    x.ticks.color = y.ticks.color = getComputedStyle(canvas.current).color;
    y.grid.color = getComputedStyle(canvas.current).borderColor;
    chart.current.data = {
      labels: Array.from({ length: Math.round((day.until - day.since) / HOUR) }, (_, hour) =>
        new Date(day.since + hour * HOUR).toLocaleTimeString([], { timeStyle: "short", hourCycle: "h23" }),
      ),
      datasets: Object.entries(hours).map(([state, data]) => ({
        label: STATES[state].label,
        data,
        backgroundColor: colourOf(".counts ." + state),
        borderRadius: 2,
      })),
    };
    chart.current.update();
  });
  return h("div", { class: "chart" }, h("canvas", { ref: canvas, role: "img", "aria-label": "Runs launched in each hour, by state" }));
}
