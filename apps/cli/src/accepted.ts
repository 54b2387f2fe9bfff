// Noise that a team has chosen to live with, in a file beside its playbooks.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { causeIds, matches } from "@driftsift/verdict";
import { parse } from "yaml";
import { messageOf, UsageError } from "./exit.ts";
import { type Finding, locationOf } from "./report/model.ts";

export const ACCEPTED_FILE = ".driftsift-accepted.yml";

const KEYS = ["role", "task", "file", "cause", "reason"] as const;
type Entry = { readonly [key in (typeof KEYS)[number]]?: string };

type Subject = Pick<Finding, "kind" | "task" | "source" | "cause">;

function entryOf(given: unknown, index: number): Entry {
  const fail = (problem: string) => new Error(`entry ${index + 1} ${problem}`);
  const fields = Object.entries(typeof given === "object" && given !== null ? given : {});
  const [unknown] = fields.find(([key]) => !KEYS.some((known) => known === key)) ?? [];
  if (unknown) throw fail(`has the key ${unknown}, which is none of ${KEYS.join(", ")}`);
  const [notText] = fields.find(([, value]) => typeof value !== "string" || value === "") ?? [];
  if (notText) throw fail(`needs a text for ${notText}`);
  const entry: Entry = Object.fromEntries(fields);
  if (!entry.role && !entry.task) throw fail("names neither a role nor a task");
  if (entry.cause && !causeIds.includes(entry.cause)) throw fail(`has a cause that is none of ${causeIds.join(", ")}`);
  return entry;
}

export class Acceptance {
  private readonly entries: readonly Entry[];

  constructor(text: string) {
    const given = parse(text.replace(/^\uFEFF/, ""), { logLevel: "error" }) ?? { accepted: [] };
    const list = given.accepted === null ? [] : given.accepted;
    if (!Array.isArray(list)) throw new Error("it has no list under `accepted`");
    this.entries = list.map(entryOf);
  }

  /** Only noise can be accepted. Drift in the same task has another verdict, and so is never covered. */
  covers(finding: Subject): boolean {
    if (finding.kind !== "noise") return false;
    const [, role, name = finding.task] = /^(\S+) : (.*)$/s.exec(finding.task) ?? [];
    const fits = (pattern: string | undefined, ...texts: (string | null | undefined)[]) =>
      pattern === undefined || texts.some((text) => text && matches(pattern, text));
    return this.entries.some(
      (entry) =>
        fits(entry.role, role) &&
        fits(entry.task, name, finding.task) &&
        fits(entry.file, locationOf(finding)?.file) &&
        fits(entry.cause, finding.cause),
    );
  }
}

/** In this folder or one above, up to the root of the checkout. */
function acceptedFile(folder: string): string | undefined {
  if (existsSync(join(folder, ACCEPTED_FILE))) return join(folder, ACCEPTED_FILE);
  return existsSync(join(folder, ".git")) || dirname(folder) === folder ? undefined : acceptedFile(dirname(folder));
}

let loaded: Acceptance | undefined;

export function acceptance(): Acceptance {
  if (loaded) return loaded;
  const file = acceptedFile(process.cwd());
  try {
    loaded = new Acceptance(file ? readFileSync(file, "utf8") : "");
    return loaded;
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${messageOf(error).split(/:?\n/)[0]}.`);
  }
}
