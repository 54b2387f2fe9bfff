import { useEffect, useEffectEvent } from "react";

const takesKeys = 'input:not([type="checkbox"]), textarea, select';

/** Single keys, by the character typed, so they work on any keyboard layout. They rest while a dialog is open. */
export function useShortcuts(actions: Readonly<Record<string, (() => void) | undefined>>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('[role="dialog"]')) return;
    if (event.target instanceof Element && event.target.closest(takesKeys)) return;
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
