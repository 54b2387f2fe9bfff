import { type FindingEdit, resolution as resolutions } from "@driftsift/contract";
import {
  isPresent,
  type Mute,
  mutedEverywhere,
  openStanding,
  type Standing,
  someOf,
  type Tracked,
} from "@driftsift/verdict";
import { Problem } from "../problem.ts";
import { inUtc } from "../time.ts";

type Edit = Omit<FindingEdit, "version" | "assignee">;
const refusal = (detail: string) => new Problem(400, detail);

function muteOf(finding: Tracked, edit: Edit, now: string): Mute {
  if (!edit.reason?.trim()) throw refusal("A mute needs a `reason`, so that the next person knows why it is quiet.");
  if (edit.until && edit.until <= now)
    throw refusal("`until` is in the past. Give a later time, or none for a mute without end.");
  const scope = edit.hosts && new Set(edit.hosts);
  const covered = finding.hosts.filter(([host]) => !scope || scope.has(host));
  if (scope && !covered.length)
    throw refusal(`The finding is not on ${someOf([...scope])}. Name some of its hosts, or none for all.`);
  return {
    until: edit.until ?? null,
    hosts: scope ? [...new Set(covered.map(([host]) => host))] : null,
    fingerprints: [...new Set(covered.map(([, fingerprint]) => fingerprint))],
  };
}

function replaces(next: Mute, earlier: Mute): boolean {
  const hosts = new Set(next.hosts);
  return !next.hosts || (earlier.hosts?.every((host) => hosts.has(host)) ?? false);
}

/** `reason` alone may name the resolution. */
function resolutionOf(edit: Edit) {
  const named = resolutions
    .exclude(["gone", "withdrawn"])
    .safeParse(edit.reason?.trim().toLowerCase().replace(/[ _]/, "-"));
  return edit.resolution ?? (edit.verdict ? "wrong-verdict" : named.data) ?? null;
}

function checkFits(finding: Tracked, edit: Edit): void {
  if (!finding.hosts.length && edit.state && edit.state !== "closed")
    throw refusal("No stored run shows this finding any more, so it stays closed.");
  if (edit.state !== "muted" && (edit.until || edit.hosts))
    throw refusal("`until` and `hosts` go only with the state `muted`.");
  if (edit.state !== "closed" && (edit.resolution || edit.verdict))
    throw refusal("`resolution` and `verdict` go only with the state `closed`.");
  if (!edit.state && edit.reason) throw refusal("`reason` goes with a `state`. To say something else, add a comment.");
  if (!edit.verdict) return;
  if (resolutionOf(edit) !== "wrong-verdict") throw refusal("`verdict` goes only with the resolution `wrong-verdict`.");
  if (finding.kind === "silenced")
    throw refusal("A silenced write is not a change, so it has no verdict to correct. Mute it instead.");
  if (edit.verdict === finding.kind)
    throw refusal(`The verdict is ${finding.kind} already. Give the one that it should have been.`);
}

/** What a person's edit makes of a finding, and the words for its timeline. Null when the edit sets no state. */
export function decide(finding: Tracked, edit: Edit, now: string): { standing: Standing; text: string } | null {
  checkFits(finding, edit);
  const reason = edit.reason?.trim() || null;
  const because = reason ? `: ${reason}` : ".";
  const { state, mutes } = finding.standing;
  switch (edit.state) {
    case undefined:
      return null;
    case "open":
      return { standing: { ...openStanding, reason }, text: `${mutes.length ? "Unmuted" : "Reopened"}${because}` };
    case "acknowledged":
      if (!isPresent(finding)) {
        const standing: Standing = { state: "closed", reason, resolution: "gone", closedAt: now, mutes: [] };
        return { standing, text: `Acknowledged, and closed since no host has it any more${because}` };
      }
      return {
        standing: { ...openStanding, state: "acknowledged", reason, mutes: state === "muted" ? [] : mutes },
        text: `Acknowledged${because}`,
      };
    case "muted": {
      const next = muteOf(finding, edit, now);
      const all = [...mutes.filter((earlier) => !replaces(next, earlier)), next];
      const kept = state === "acknowledged" ? state : "open";
      const scope = `${next.hosts ? ` on ${someOf(next.hosts)}` : ""}${next.until ? ` until ${inUtc(next.until)}` : ""}`;
      return {
        standing: { ...openStanding, state: mutedEverywhere(finding, all) ? "muted" : kept, reason, mutes: all },
        text: `Muted${scope}${because}`,
      };
    }
    case "closed": {
      const resolution = resolutionOf(edit);
      const labels = {
        reverted: "reverted",
        adopted: "adopted into the playbook",
        expected: "expected",
        "wrong-verdict": "a wrong verdict",
      };
      const how = `${resolution ? ` as ${labels[resolution]}` : ""}${edit.verdict ? ` (it is ${edit.verdict})` : ""}`;
      return {
        standing: { state: "closed", reason, resolution, closedAt: now, mutes: [] },
        text: `Closed${how}${because}`,
      };
    }
  }
}
