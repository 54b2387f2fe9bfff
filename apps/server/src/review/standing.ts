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
import { withMute } from "./muting.ts";

type Edit = Omit<FindingEdit, "version" | "assignee">;
const refusal = (detail: string) => new Problem(400, detail);

export interface Decided {
  readonly standing: Standing;
  /** For the timeline. */
  readonly text: string;
}

const scopeOf = ({ hosts, until }: Mute) =>
  `${hosts ? ` on ${someOf(hosts)}` : ""}${until ? ` until ${inUtc(until)}` : ""}`;

/** `reason` alone may name the resolution. */
function resolutionOf(edit: Edit) {
  const named = resolutions
    .exclude(["gone", "withdrawn"])
    .safeParse(edit.reason?.trim().toLowerCase().replace(/[ _]/, "-"));
  return edit.resolution ?? (edit.verdict ? "wrong-verdict" : named.data) ?? null;
}

export function checkFits(finding: Tracked, edit: Edit): void {
  if (edit.takeBack && edit.state) throw refusal("`takeBack` sets the state itself. Give one or the other.");
  if (!finding.hosts.length && edit.state && edit.state !== "closed")
    throw refusal("No stored run shows this finding any more, so it stays closed.");
  if (edit.state !== "muted" && (edit.until || edit.hosts))
    throw refusal("`until` and `hosts` go only with the state `muted`.");
  if (edit.state !== "closed" && (edit.resolution || edit.verdict))
    throw refusal("`resolution` and `verdict` go only with the state `closed`.");
  if (!edit.state && !edit.takeBack && edit.reason)
    throw refusal("`reason` goes with a `state`. To say something else, add a comment.");
  if (!edit.verdict) return;
  if (resolutionOf(edit) !== "wrong-verdict") throw refusal("`verdict` goes only with the resolution `wrong-verdict`.");
  if (finding.kind === "silenced")
    throw refusal("A silenced write is not a change, so it has no verdict to correct. Mute it instead.");
  if (edit.verdict === finding.kind)
    throw refusal(`The verdict is ${finding.kind} already. Give the one that it should have been.`);
}

/** With only these of its mutes left. What the others covered is back in the queue. */
export function withMutesLeft(finding: Tracked, mutes: readonly Mute[]): Standing {
  const { standing } = finding;
  if (standing.state === "closed" || standing.state === "acknowledged") return { ...standing, mutes };
  const state = standing.state === "muted" && mutedEverywhere(finding, mutes) ? "muted" : "open";
  return { ...standing, state, reason: mutes.length ? (mutes.at(-1)?.reason ?? standing.reason) : null, mutes };
}

export const withoutMute = (finding: Tracked, mute: Mute): Decided => ({
  standing: withMutesLeft(
    finding,
    finding.standing.mutes.filter((each) => each !== mute),
  ),
  text: `Took back the mute${scopeOf(mute)}${mute.reason ? ` (${mute.reason})` : ""}.`,
});

const resolutionLabels = {
  reverted: "reverted",
  adopted: "adopted into the playbook",
  expected: "expected",
  "wrong-verdict": "a wrong verdict",
};

/** What a person's edit makes of a finding. Null when the edit sets no state. */
export function decide(finding: Tracked, edit: Edit, by: string | undefined, now: string): Decided | null {
  const reason = edit.reason?.trim() || null;
  const because = reason ? `: ${reason}` : ".";
  const { state } = finding.standing;
  // While a finding is muted, a decision on it is about the muted evidence. Else that is not in question.
  const mutes = state === "muted" ? [] : finding.standing.mutes;
  const andUnmuted = state === "muted" ? ", which ends its mute" : "";
  switch (edit.state) {
    case undefined:
      return null;
    case "open": {
      const unmutes = state === "muted" || (state === "open" ? mutes.length > 0 : mutedEverywhere(finding, mutes));
      const standing = { ...openStanding, reason, mutes: unmutes ? [] : mutes };
      return { standing, text: `${unmutes ? "Unmuted" : "Reopened"}${because}` };
    }
    case "acknowledged":
      if (!isPresent(finding)) {
        const standing: Standing = { state: "closed", reason, resolution: "gone", closedAt: now, mutes };
        return { standing, text: `Acknowledged, and closed since no host has it any more${andUnmuted}${because}` };
      }
      return {
        standing: { ...openStanding, state: "acknowledged", reason, mutes },
        text: `Acknowledged${andUnmuted}${because}`,
      };
    case "muted": {
      const all = withMute(finding, edit, by, now);
      const kept = state === "acknowledged" ? state : "open";
      return {
        standing: { ...openStanding, state: mutedEverywhere(finding, all) ? "muted" : kept, reason, mutes: all },
        text: `Muted${all.slice(-1).map(scopeOf)}${because}`,
      };
    }
    case "closed": {
      const resolution = resolutionOf(edit);
      const how = `${resolution ? ` as ${resolutionLabels[resolution]}` : ""}${edit.verdict ? ` (it is ${edit.verdict})` : ""}`;
      return {
        standing: { state: "closed", reason, resolution, closedAt: now, mutes },
        text: `Closed${how}${andUnmuted}${because}`,
      };
    }
  }
}
