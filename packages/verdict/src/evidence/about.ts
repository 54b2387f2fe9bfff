import type { Difference } from "../model.ts";
import { code } from "../text/wording.ts";

/** The values that every sentence can draw on, beside those of its own rule or cause. They are stored. */
export interface About {
  readonly target: string | null;
  /** The task's module, as its author wrote it. */
  readonly action: string;
  readonly predicted: boolean;
  /** For drift. */
  readonly window?: { readonly from: string; readonly to: string };
  readonly returns?: number;
  /** The first few of the change's facts, and how many it has. */
  readonly facts?: readonly Difference[];
  readonly factCount?: number;
}

/** What a sentence calls the thing that the task manages. */
export const subject = ({ target, action }: About) =>
  target ? code(target) : `what this ${code(action.slice(action.lastIndexOf(".") + 1))} task manages`;

export function Subject(about: About): string {
  const text = subject(about);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const longestQuote = 2000;

/** A line or command for a sentence to quote. It is kept whole where it can be, so that a later pattern still matches it. */
export const quoted = (text: string) => text.slice(0, longestQuote).toWellFormed();
