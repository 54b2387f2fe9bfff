import type { Diff, FindingOutline, OutlineTask } from "@driftsift/contract";
import { Draft } from "../adopt/draft.ts";
import { Inventories } from "../adopt/inventory.ts";
import { planAdoption } from "../adopt/plan.ts";
import type { HandEdit } from "../adopt/site.ts";
import { scratchCheckout } from "./scratch-checkout.ts";

export const outlineTask = (given: Partial<OutlineTask>): OutlineTask => ({
  ...{ key: given.name ?? "", name: "", source: null, path: null, playPath: "/ci/site.yml:1", module: "template" },
  ...{ role: null, roleOrigin: null, handler: false, isFinding: false, tags: [], includedBy: null },
  ...{ reads: [], readsMore: false, registers: null, facts: [], notifies: [], notifiedBy: [] },
  ...{ changes: [], times: 1, failed: false, blind: false },
  ...given,
});

export const outlineOf = (
  tasks: readonly Partial<OutlineTask>[],
  more: Partial<FindingOutline> = {},
): FindingOutline => ({
  ...{ playbook: "site.yml", inventory: [], tags: [], skipTags: [], extraVariables: [], localhost: null },
  stream: { project: "infra", environment: "default", playbook: "site.yml" },
  hosts: ["web1"],
  sightings: (more.hosts ?? ["web1"]).map((host) => ({ host, condition: "present", run: "run", positions: [0] })),
  tasks: tasks.map(outlineTask),
  ...more,
});

const unmarked = { before: [], after: [] };

export const textDiff = (after: string, before: string): Diff & { kind: "text" } => {
  return { kind: "text", path: "/etc/app", before, after, noise: unmarked, edit: unmarked };
};

export const handEdit = (diff: Diff, more: Partial<HandEdit> = {}): HandEdit => ({
  ...{ host: "web1", data: { diff: [{}] }, loop: undefined, predicted: true },
  evidence: {
    item: null,
    target: "/etc/app",
    verdict: "drift",
    rule: null,
    reason: "",
    differences: [],
    facts: [],
    diffs: [diff],
  },
  ...more,
});

interface Circumstances extends Partial<FindingOutline> {
  readonly module?: string;
  readonly environment?: string;
  readonly everywhere?: boolean;
}

/** Adopts edits that the task `Configure`, the first of the role `app`, has found. */
export function adopting(files: Record<string, string>, edits: HandEdit[], circumstances: Circumstances = {}) {
  const { module = "template", environment = "default", everywhere = false, ...more } = circumstances;
  const { folder } = scratchCheckout({
    "site.yml": "- hosts: all\n  roles: [app]\n",
    "roles/app/tasks/main.yml": "- name: Configure\n  template: {src: app.j2, dest: /etc/app}\n",
    ...files,
  });
  const draft = new Draft(folder);
  const outline = outlineOf(
    [{ name: "app : Configure", path: "/ci/roles/app/tasks/main.yml:1", module, isFinding: true }],
    more,
  );
  const adoptions = planAdoption(
    { draft, outline, everywhere, inventories: new Inventories(draft, outline, environment, []) },
    edits,
  );
  return {
    files: Object.fromEntries(draft.changes().map(({ file, after }) => [file, after])),
    outcomes: adoptions.map(({ outcome }) => outcome),
    notes: adoptions.flatMap(({ notes }) => notes).join("\n"),
  };
}
