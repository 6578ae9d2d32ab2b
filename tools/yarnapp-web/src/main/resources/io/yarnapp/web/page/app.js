// The frame, and the choice of a view.
import { useAddress } from "./address.js";
import { Link, h } from "./parts.js";
import { Pools } from "./pools.js";
import { Run } from "./run.js";
import { Runs } from "./runs.js";

function App() {
  const address = useAddress();
  const pools = address.view === "pools";
  preactHooks.useEffect(() => {
    document.title = `${address.run ?? (pools ? "Pools" : "Runs")} · yarnapp`;
    scrollTo(0, 0);
  }, [address.run, pools]);
  return [
    h(
      "nav",
      null,
      h(Link, { to: {}, class: "brand" }, h("img", { src: "/icon.svg", alt: "" }), "yarnapp"),
      h(Link, { to: {}, "aria-current": pools ? undefined : "page" }, "Runs"),
      h(Link, { to: { view: "pools" }, "aria-current": pools ? "page" : undefined }, "Pools"),
    ),
    h(
      "main",
      null,
      address.run ? h(Run, { address, key: address.run }) : pools ? h(Pools) : h(Runs, { address }),
    ),
  ];
}

preact.render(h(App), document.body);
