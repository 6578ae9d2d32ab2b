// The view is a function of the address, so that it can be bookmarked.
const { useEffect, useState } = preactHooks;

export const query = (parameters) =>
  new URLSearchParams(
    Object.entries(parameters).filter(([, value]) => value != null && value !== ""),
  ).toString();

export const addressOf = (parameters) => "/?" + query(parameters);

const current = () => Object.fromEntries(new URLSearchParams(location.search));

export function go(parameters, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(parameters));
  dispatchEvent(new PopStateEvent("popstate"));
}

export function useAddress() {
  const [parameters, setParameters] = useState(current);
  useEffect(() => {
    const changed = () => setParameters(current());
    addEventListener("popstate", changed);
    return () => removeEventListener("popstate", changed);
  }, []);
  return parameters;
}

// The token leaves the address at once. Unlike a cookie, this storage is one port's alone.
const { token: given, ...view } = current();
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", addressOf(view));
}

export const token = () => localStorage.getItem("token");
