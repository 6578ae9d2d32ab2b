// The pools, with what their workers are running.
import { useAnswer } from "./api.js";
import { duration, size } from "./format.js";
import { Card, Empty, Facts, Meter, Problem, h } from "./parts.js";
import { RunTable } from "./table.js";

export function Pools() {
  const [pools, error] = useAnswer("pools", {});
  return [
    h("h1", null, "Pools"),
    h(Problem, { error }),
    pools?.length === 0 &&
      h(
        "section",
        { class: "card" },
        h(Empty, { title: "No pool is running" }, "A run with ", h("code", null, "--pool NAME"), " starts one, and it ends by itself when it has been idle."),
      ),
    pools?.map((pool) => h(Pool, { pool, key: pool.applicationId })),
  ];
}

const Pool = ({ pool }) =>
  h(
    Card,
    { title: pool.name, aside: { STARTING: "Starting", RUNNING: "Running", STOPPING: "Stopping" }[pool.state] },
    pool.waitingFor && h("div", { class: "cause PENDING" }, h("p", null, pool.waitingFor)),
    h(
      "div",
      { class: "summary" },
      h(Facts, {
        facts: [
          ["Workers", h(Meter, { value: pool.workers, max: pool.maxWorkers, label: `${pool.workers} of ${pool.maxWorkers}` })],
          ["Backlog", pool.backlog],
          ["Memory held", pool.memoryHeldBytes != null && size(pool.memoryHeldBytes)],
          ["For each run", size(pool.runMemoryBytes)],
          ["Queue", pool.queue],
          ["Ends when idle for", duration(pool.idleTimeoutMillis)],
          ["Application", pool.applicationId],
        ],
      }),
    ),
    pool.runs.length > 0 ? h(RunTable, pool) : h("p", { class: "hint" }, "No worker has a run."),
  );
