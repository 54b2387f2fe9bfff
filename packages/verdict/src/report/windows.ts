// Hosts with the same edit need not have got it at the same time. What is said of them all must hold for each.
import type { Grounds, Window } from "../model.ts";

export function spanning([first, ...rest]: readonly Window[]): Window | null {
  if (!first) return null;
  return rest.reduce((span, window) => {
    const { from, fromRun } = window.from < span.from ? window : span;
    const { to } = window.to > span.to ? window : span;
    return { from, fromRun, to };
  }, first);
}

export const groundsDuring = (grounds: Grounds, window: Window | null): Grounds =>
  window && "window" in grounds.values
    ? { ...grounds, values: { ...grounds.values, window: { from: window.from, to: window.to } } }
    : grounds;
