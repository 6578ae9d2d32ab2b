// Cancelling and rerunning, each after a confirmation.
import { go } from "./address.js";
import { ask } from "./api.js";
import { Problem, h, isLive } from "./parts.js";

const { useEffect, useRef, useState } = preactHooks;

const CANCEL = {
  name: "cancel",
  label: "Cancel run",
  question: "Cancel this run?",
  effect: "Its program gets SIGTERM, and SIGKILL after its grace period.",
  style: "danger",
};

const RERUN = {
  name: "rerun",
  label: "Rerun",
  question: "Start this run again?",
  effect: "The new run has the same spec, files and key. Of an array it repeats only the instances that did not succeed.",
  style: "primary",
};

export function Actions({ run }) {
  // The action is fixed when the question is put: a run that ends meanwhile must not be started again.
  const [asked, setAsked] = useState();
  const action = isLive(run.state) ? CANCEL : RERUN;
  return h(
    "div",
    { class: "actions" },
    h("button", { id: action.name, onClick: () => setAsked(action) }, action.label + "…"),
    asked && h(Confirmation, { run, action: asked, onClose: () => setAsked(undefined) }),
  );
}

function Confirmation({ run, action, onClose }) {
  const dialog = useRef();
  const [sent, setSent] = useState(false);
  const [error, setError] = useState();
  useEffect(() => dialog.current.showModal(), []);
  const close = () => dialog.current?.close();
  const confirm = async () => {
    setSent(true);
    try {
      const { id } = await ask(action.name, { run: run.id }, "POST");
      close();
      if (id !== run.id) go({ run: id });
    } catch (failure) {
      setError(new Error(failure.message));
    }
  };
  return h(
    "dialog",
    { ref: dialog, onClose, "aria-labelledby": "question" },
    h("h2", { id: "question" }, action.question),
    h("p", null, h("strong", null, run.name), " ", h("code", null, run.id)),
    h("p", null, action.effect),
    action === RERUN && run.backend === "local" && h("p", null, "It runs within “yarnapp web”, and is cancelled if you stop that."),
h(Problem, { error }),
    h(
      "footer",
      null,
      h("button", { id: "dismiss", autofocus: true, onClick: close }, sent ? "Close" : "Leave it"),
      h("button", { id: "confirm", class: action.style, disabled: sent, onClick: confirm }, action.label),
    ),
  );
}
