import { useSyncExternalStore } from "react";
import { localTime, timeAgo, utcTime } from "../text/time.ts";

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={utcTime(at)}>
      {localTime(at)}
    </time>
  );
}

function everyMinute(notify: () => void) {
  const timer = setInterval(notify, 60_000);
  return () => clearInterval(timer);
}

/** Keeps counting on a page that is left open. */
export function Ago({ at }: { at: string | null }) {
  const text = useSyncExternalStore(everyMinute, () => (at ? timeAgo(at, Date.now()) : "never"));
  if (!at) return <span className="dim">{text}</span>;
  return (
    <time dateTime={at} title={`${localTime(at)} (${utcTime(at)})`}>
      {text}
    </time>
  );
}
