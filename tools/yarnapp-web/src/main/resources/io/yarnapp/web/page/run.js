// One run, or one of its instances.
import { Actions } from "./actions.js";
import { downloadOf, heardAt, useAnswer } from "./api.js";
import { Attempts } from "./attempts.js";
import { count, duration, moment, size, words } from "./format.js";
import { Instances } from "./instances.js";
import { Output } from "./output.js";
import { Card, Facts, Link, Meter, Problem, State, h, isLive } from "./parts.js";
import { RunTable, Searching, useRuns } from "./table.js";

const whileLive = (status) => (isLive(status.state) ? undefined : Infinity);

export function Run({ address }) {
  const [run, error] = useAnswer("run", { run: address.run }, whileLive);
  if (!run) return h(Problem, { error });
  const instance = address.instance ?? (run.instanceStates?.length === 1 ? "0" : undefined);
  return [
    h("div", { class: "title" }, h("h1", null, h("bdi", null, run.name)), h(State, run), h(Actions, { run })),
    h(Problem, { error }),
    h(Cause, { status: run }),
    h(Summary, { run }),
    run.instanceStates && h(Instances, { run, chosen: instance }),
    run.instanceStates
      ? instance && h(Instance, { run, address: { ...address, instance }, key: instance })
      : h(Program, { status: run, address }),
    h(Spec, run),
    run.key && h(KeyRuns, { run }),
  ];
}

function Instance({ run, address }) {
  const [status, error] = useAnswer("run", { run: run.id, instance: address.instance }, () => whileLive(run));
  return [
    h(Problem, { error }),
    status && [
      h("div", { class: "title" }, h("h2", null, "Instance " + address.instance), h(State, status)),
      h(Cause, { status }),
      h(Program, { status, address }),
    ],
  ];
}

function Program({ status, address }) {
  const program = { run: status.id, instance: address.instance };
  const results = Object.entries(status.results);
  return [
    status.history.length > 0 && [h(Attempts, status), h(Output, { status, program, address })],
    results.length > 0 && h(Card, { title: "Results", id: "results" }, h(Facts, { facts: results })),
    !isLive(status.state) && status.spec.collect.length > 0 && h(Files, { program }),
  ];
}

function Cause({ status }) {
  const lines = [
    status.state !== "SUCCEEDED" && (status.message ?? status.waitingFor),
    status.stopped === false && "The program is not known to have stopped, and may still be running.",
    status.outputComplete === false && "The stored output lacks some of what the program wrote.",
  ].filter(Boolean);
  const detail = status.failure?.stackTrace ?? status.stderrTail;
  return (
    lines.length > 0 &&
    h(
      "section",
      { class: "cause " + status.state },
      lines.map((line) => h("p", null, line)),
      detail && h("pre", { tabindex: 0 }, detail.trimEnd().split("\n").slice(...(status.failure ? [0, 12] : [-6])).join("\n")),
    )
  );
}

const Summary = ({ run }) =>
  h(
    "section",
    { class: "card summary" },
    h(Facts, {
      facts: [
        ["Run", h("code", null, run.id)],
        ["Key", run.key && h("code", null, run.key)],
        ["Launched", moment(run.launchedAt)],
        ["Took", duration(new Date(run.endedAt ?? heardAt) - new Date(run.launchedAt))],
        ["Exit code", run.exitCode],
        ["Progress", run.progress > 0 && h(Meter, { value: run.progress, max: 1, label: Math.floor(run.progress * 100) + "%" })],
        ["Status", run.statusLine],
        ["Backend", run.backend],
        [
          "Application",
          /^https?:\/\//.test(run.platformPage)
            ? h("a", { href: run.platformPage, target: "_blank", rel: "noreferrer" }, run.applicationId)
            : run.applicationId,
        ],
        ["Tags", run.tags.length > 0 && run.tags.map((tag) => h(Link, { to: { tag }, class: "tag" }, tag))],
      ],
    }),
  );

function Files({ program }) {
  const [list, error] = useAnswer("files", program, () => Infinity);
  return h(
    Card,
    {
      title: "Collected files",
      id: "files",
      aside: list?.files.length > 0 && h("a", downloadOf("file", program), "All as a tar"),
    },
    h(Problem, { error }),
    list?.files.length === 0 && h("p", { class: "hint" }, "It has stored none."),
    h(
      "ul",
      { class: "files" },
      list?.files.map((file, index) =>
        h("li", null, h("a", downloadOf("file", { ...program, index }), file.name), h("span", null, size(file.size))),
      ),
    ),
    list?.more && h("p", { class: "hint" }, "The tar has more."),
  );
}

function Spec({ spec }) {
  const pairs = (map) => Object.entries(map).map((pair) => pair.join("=")).join("\n");
  const facts = [
    ["Program", spec.program],
    ["Arguments", words(spec.args)],
    ["Jars", [...spec.jars, ...spec.dependencies].join("\n")],
    ["Files", [...Object.values(spec.files), ...Object.values(spec.archives)].join("\n")],
    ["Input", spec.stdin],
    ["Collects", words(spec.collect)],
    ["Variables", pairs(spec.env)],
    ["JVM options", words(spec.jvmOptions)],
    ["Settings", pairs(spec.settings)],
    ["Secrets", spec.secrets.join(", ")],
    ["Tokens", spec.tokens.join(", ")],
    ["Container", `${size(spec.memoryBytes)}, ${count(spec.vcores, "vcore")}`],
    ["Queue", spec.queue],
    ["Pool", spec.pool],
    ["Instances", spec.instances > 1 && `${spec.instances}, ${spec.together ? "together" : `at most ${spec.parallelism} at once`}`],
    ["Retries", spec.retries || undefined],
    ["Restarts", spec.restarts || undefined],
    ["Timeout", spec.timeoutMillis && duration(spec.timeoutMillis)],
  ];
  return h(Card, { title: "Spec", id: "spec" }, h(Facts, { facts }));
}

function KeyRuns({ run }) {
  // By itself it searches back to a week before this run.
  const since = new Date(run.launchedAt).getTime() - 7 * 86_400_000;
  const [page, error] = useRuns({ key: run.key, since });
  return h(
    Card,
    { title: "Runs of this key", id: "key", aside: h(Link, { to: { key: run.key } }, "Search all") },
    h(Problem, { error }),
    page && [h(RunTable, { runs: page.runs, current: run.id }), h(Searching, { page })],
  );
}
