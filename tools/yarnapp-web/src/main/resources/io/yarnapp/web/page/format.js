// Times and sizes as people read them.
const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});

export const moment = (time) => MOMENT.format(new Date(time));

export function duration(millis) {
  const seconds = Math.max(0, millis) / 1000;
  if (seconds < 10) return seconds.toFixed(1) + " s";
  if (seconds < 60) return Math.floor(seconds) + " s";
  const minutes = Math.floor(seconds / 60);
  const both = (large, small, unit) => (small ? `${large} ${small} ${unit}` : large);
  if (minutes < 60) return both(minutes + " min", Math.floor(seconds % 60), "s");
  return both(Math.floor(minutes / 60) + " h", minutes % 60, "min");
}

export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** Quotes words as a shell would, so that it shows where each ends. */
export const words = (all) =>
  all
    .map((word) => (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
