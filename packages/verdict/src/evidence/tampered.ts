import type { Line } from "../text/lines.ts";

/** Direct evidence that the host is not as Ansible left it. */
export interface Tampering {
  readonly verb: "edited" | "changed" | "removed or emptied" | "removed";
  readonly detail: string | null;
  /** What makes this edit the same edit on another host or night. */
  readonly essence: string;
  /** Lines of the diff: those that the edit brought, and those that it took away. */
  readonly came: readonly Line[];
  readonly went: readonly Line[];
}

export const tampered = (verb: Tampering["verb"], detail: string | null, essence = detail ?? verb): Tampering => ({
  verb,
  detail,
  essence,
  came: [],
  went: [],
});
