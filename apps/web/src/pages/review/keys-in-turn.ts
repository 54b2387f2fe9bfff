import { useEffect, useEffectEvent, useState } from "react";
import { useShortcuts } from "../../components/shortcuts.ts";
import { toastFailure } from "../../components/toasts.tsx";

/** One that answers "asks" has opened a dialog. */
export type KeyAction = () => unknown;

/**
 * A key that is pressed while a decision is being saved waits its turn, and then acts on what is on screen. After a
 * failure, or once a dialog opens, those that wait were meant for something else, and are dropped.
 */
export function useKeysInTurn(keys: readonly string[], actions: Readonly<Record<string, KeyAction | undefined>>) {
  const [waiting, setWaiting] = useState<readonly string[]>([]);
  const [busy, setBusy] = useState(false);
  const press = (key: string) => setWaiting((earlier) => [...earlier, key]);
  useShortcuts(Object.fromEntries(keys.map((key) => [key, () => press(key)])));

  const take = useEffectEvent(async (key: string) => {
    setBusy(true);
    setWaiting((all) => all.slice(1));
    try {
      if ((await actions[key]?.()) === "asks") setWaiting([]);
    } catch (error) {
      setWaiting([]);
      if (error instanceof Error) toastFailure(error);
    }
    setBusy(false);
  });
  useEffect(() => {
    if (!busy && waiting[0]) void take(waiting[0]);
  }, [busy, waiting]);

  // A double click on a button must not decide the next finding too, so that one does not wait its turn.
  return { press, pressUnlessBusy: (key: string) => busy || press(key) };
}
