import { basename } from "node:path";
import { limitOf, option } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { recordedRuns } from "../ansible/recorded-runs.ts";
import { Checkout } from "../checkout/checkout.ts";
import { CannotEdit } from "../checkout/edit.ts";
import type { FileChange } from "../checkout/patch.ts";
import { withChanges, writeChanges } from "../checkout/write.ts";
import { exitStatus, UsageError } from "../exit.ts";
import { warn } from "../terminal.ts";
import { Draft } from "./draft.ts";
import { type FindingOptions, type OpenFinding, openFinding } from "./finding.ts";
import { handEditsOf } from "./hand-edits.ts";
import { Inventories, inventoriesIn } from "./inventory.ts";
import { type Adoption, planAdoption } from "./plan.ts";
import { type Proof, proofOf } from "./proof.ts";
import { printAdoption } from "./report.ts";

interface AdoptOptions extends FindingOptions {
  readonly write?: boolean;
  readonly allHosts?: boolean;
}

/** An edit that an apply has undone can still be adopted, but is not brought back beside ones that are live. */
function sightingsToAdopt({ finding, outline }: OpenFinding, { allHosts, limit }: AdoptOptions) {
  const live = outline.sightings.filter(({ condition }) => condition === "present");
  const sightings = outline.hosts.length > 0 && limit === undefined ? live : outline.sightings;
  const undone = outline.sightings.filter(({ condition }) => condition === "corrected").map(({ host }) => host);
  if (undone.length > 0) {
    const what =
      sightings === live
        ? "so it is not adopted there. --limit can name those hosts"
        : "and once adopted the next apply brings it back";
    warn(`An apply has undone the edit on ${someOf(undone)}, ${what}.`);
  }
  const hosts = new Set(sightings.map(({ host }) => host));
  if (allHosts && finding.groups.filter((group) => group.hosts.some(({ name }) => hosts.has(name))).length > 1)
    throw new UsageError("These hosts have different edits. Say with --limit whose edit all hosts should get.");
  return sightings;
}

async function prove(
  command: readonly string[],
  changes: readonly FileChange[],
  adoptions: readonly Adoption[],
  { outline }: OpenFinding,
) {
  const expectations = adoptions.flatMap(({ expectation }) =>
    expectation && outline.hosts.includes(expectation.host) ? expectation : [],
  );
  const hosts = [...new Set(expectations.map(({ host }) => host))];
  if (hosts.length === 0) return { outcome: "unknown", reasons: ["no host has the edit any more"] } satisfies Proof;
  warn(`Proving the patch with a check of ${someOf(hosts)}.`);
  const check = [
    ...command,
    "--check",
    "--diff",
    ...option("--limit", outline.localhost === null ? limitOf(hosts) : "localhost"),
  ];
  // Standard output is the patch's alone.
  const { runs, interrupted, status } = await withChanges(new Checkout(), changes, () =>
    recordedRuns({ command: check, format: "json" }),
  );
  return interrupted ? status : proofOf(runs, outline, expectations);
}

export async function adopt(id: string, command: string[], options: AdoptOptions): Promise<number> {
  // A wrapper might not pass `--check` on, and would then change the hosts.
  if (command.length > 0 && !command.some((word) => basename(word) === "ansible-playbook"))
    throw new UsageError("The proof adds --check and --limit to the command, so that must be ansible-playbook itself.");
  const open = await openFinding(id, options);
  const { finding, outline } = open;
  const sightings = sightingsToAdopt(open, options);
  const draft = new Draft();
  const given = options.inventory ? [options.inventory] : inventoriesIn(command);
  if (options.inventory && !draft.has(`${draft.folder}/${options.inventory}`) && !draft.has(options.inventory))
    throw new UsageError(`${options.inventory} does not exist.`);
  const inventories = new Inventories(draft, outline, finding.environment, given);
  const edits = await handEditsOf(open, sightings);
  const unseen = outline.hosts.filter((host) => !edits.some((edit) => edit.host === host));
  const adoptions: Adoption[] = [
    ...planAdoption({ draft, outline, inventories, everywhere: options.allHosts === true }, edits),
    ...unseen.map((host) => ({
      host,
      target: null,
      outcome: "left" as const,
      notes: ["No stored run shows its edit. Check the host again first."],
    })),
  ];

  try {
    const planned = draft.changes();
    const canBeProved = command.length > 0 && adoptions.some(({ expectation }) => expectation);
    const proof = canBeProved ? await prove(command, planned, adoptions, open) : null;
    if (typeof proof === "number") return proof;
    const changes = proof && proof.outcome !== "passed" ? [] : planned;
    if (options.write) await writeChanges(new Checkout(), changes);
    printAdoption(
      { finding, adoptions, changes, proof, written: options.write === true && changes.length > 0 },
      options.format,
    );
    if (proof?.outcome === "unknown") return exitStatus.gateUnknown;
    return proof?.outcome === "failed" || adoptions.some(({ outcome }) => outcome === "left")
      ? exitStatus.gateFailed
      : exitStatus.passed;
  } catch (error) {
    throw error instanceof CannotEdit ? new UsageError(error.message) : error;
  }
}
