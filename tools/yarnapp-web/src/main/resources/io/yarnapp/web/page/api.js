// Questions to the server.
import { query, token } from "./address.js";

const { useEffect, useState } = preactHooks;

/** When the server last answered. A live run is shown as it was then, so its time stands still in an outage. */
export let heardAt = Date.now();

export async function ask(name, parameters = {}, method = "GET") {
  const response = await fetch(`/api/${name}?${query(parameters)}`, {
    method,
    headers: { Authorization: "Bearer " + token() },
  }).catch(() => {
    throw new Error("The server does not answer. Is “yarnapp web” still running?");
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  heardAt = Date.now();
  return response.json();
}

/** Returns a link's attributes. The token is added only on a click, so that a copied link does not give it away. */
export const downloadOf = (name, parameters) => ({
  href: `/api/${name}?${query(parameters)}`,
  onClick: (event) => {
    event.preventDefault();
    const href = `${event.currentTarget.href}&${query({ token: token() })}`;
    Object.assign(document.createElement("a"), { href, download: "" }).click();
  },
});

/**
 * Repeats work while the page is visible, until the key changes, and returns its latest error.
 * The work gets a signal of that, and may return the milliseconds until it is due again.
 */
export function useRepeated(key, work) {
  const [failure, setFailure] = useState();
  useEffect(() => {
    const stopper = new AbortController();
    const { signal } = stopper;
    let timer;
    const turn = async () => {
      let pause = 1000;
      try {
        if (!document.hidden) pause = (await work(signal)) ?? pause;
        if (!signal.aborted) setFailure(undefined);
      } catch (error) {
        if (!signal.aborted) setFailure({ key, error });
      }
      if (!signal.aborted && pause < Infinity) timer = setTimeout(turn, pause);
    };
    turn();
    return () => {
      stopper.abort();
      clearTimeout(timer);
    };
  }, [key]);
  return failure?.key === key ? failure.error : undefined;
}

/** Keeps an answer current. In an outage the last one stays, beside the error. */
export function useAnswer(name, parameters, pauseAfter = () => undefined) {
  const key = name + query(parameters);
  const [latest, setLatest] = useState();
  const error = useRepeated(key, async (signal) => {
    const answer = await ask(name, parameters);
    if (!signal.aborted) setLatest({ key, answer });
    return pauseAfter(answer);
  });
  return [latest?.key === key ? latest.answer : undefined, error];
}
