import { X } from "lucide-react";
import { useSyncExternalStore } from "react";
import { Sentence } from "./sentence.tsx";

interface Toast {
  text: string;
  failure?: boolean;
  undo?: () => void;
}

let shown: Toast | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
const listeners = new Set<() => void>();

/** Shows one message at a time. A failure stays until it is dismissed. */
export function toast(next: Toast | null) {
  shown = next;
  clearTimeout(timer);
  if (next && !next.failure) timer = setTimeout(() => toast(null), 8000);
  for (const notify of listeners) notify();
}

export const toastFailure = (error: Error) => toast({ text: error.message, failure: true });

function subscribe(notify: () => void) {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

export function Toasts() {
  const current = useSyncExternalStore(subscribe, () => shown);
  return (
    <div className="toasts" role="status" aria-label="Messages">
      {current && (
        <div className={current.failure ? "toast bad" : "toast"}>
          <p>
            <Sentence text={current.text} />
          </p>
          {current.undo && (
            <button type="button" className="plain" onClick={current.undo}>
              Undo
            </button>
          )}
          <button type="button" className="plain" aria-label="Dismiss the message" onClick={() => toast(null)}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
