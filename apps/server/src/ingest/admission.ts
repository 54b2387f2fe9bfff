import { Problem } from "../problem.ts";

interface Admission {
  /** Resolves, with how to leave, once there is room for a body of this size. */
  enter(bytes: number, gaveUp: AbortSignal): Promise<() => void>;
  load(): { active: number; waiting: number };
}

/** Bounds the memory that upload bodies hold. One that does not fit is left unread in its socket until it does. */
export function createAdmission(capacity: number, longestQueue: number): Admission {
  const waiting = new Set<{ bytes: number; admit(): void }>();
  let held = 0;
  let active = 0;

  function admitWhatFits(): void {
    for (const next of waiting) {
      if (held + next.bytes > capacity) return;
      waiting.delete(next);
      held += next.bytes;
      active += 1;
      next.admit();
    }
  }

  return {
    enter: (bytes, gaveUp) =>
      new Promise((resolve, reject) => {
        let left = false;
        const leave = () => {
          if (left) return;
          left = true;
          held -= bytes;
          active -= 1;
          admitWhatFits();
        };
        const entry = { bytes, admit: () => resolve(leave) };
        const turnAway = () => {
          if (!waiting.delete(entry)) return;
          reject(
            new Problem(
              503,
              "The server has more uploads waiting than DRIFTSIFT_UPLOAD_QUEUE allows. Send this one again shortly.",
              2,
            ),
          );
          admitWhatFits();
        };
        waiting.add(entry);
        admitWhatFits();
        if (waiting.size > longestQueue) turnAway();
        if (gaveUp.aborted) turnAway();
        gaveUp.addEventListener("abort", turnAway);
      }),
    load: () => ({ active, waiting: waiting.size }),
  };
}
