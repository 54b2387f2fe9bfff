import type { Finding } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { useState } from "react";
import { ApiError, request } from "../../api/client.ts";
import { useSession } from "../../shell/session.tsx";
import { shortCommit } from "../../text/format.ts";
import { dialogs } from "./decision-dialogs.tsx";
import type { Edit } from "./decisions.ts";
import type { KeyAction } from "./keys-in-turn.ts";

type Decide = (targets: readonly Finding[], edit: Edit, done: string) => Promise<unknown>;

export const decisionKeys = ["a", "s", "m", "c", "d", "o", "i"];
/** Past this many, a second try needs a new selection. */
const mostReadAgain = 50;

/** Null unless the runs show that all of them ended in the same way. */
function closingOf(targets: readonly Finding[]) {
  const { how, commit } = targets[0]?.ending ?? {};
  if (!how || targets.some(({ ending }) => ending?.how !== how)) return null;
  const isOneCommit = commit && targets.every(({ ending }) => ending?.commit === commit);
  return { resolution: how, reason: isOneCommit ? `as of commit ${shortCommit(commit)}` : undefined };
}

/** What can be done to the targets: the ticked findings, or else the one on screen. */
export function useDecisionOffers(targets: readonly Finding[], decide: Decide) {
  const { user } = useSession();
  // A dialog keeps the findings as they were when it opened: the page behind it goes on following other people's edits.
  const [asking, setAsking] = useState<{ dialog: keyof typeof dialogs; targets: readonly Finding[] } | null>(null);
  const ask = (dialog: keyof typeof dialogs) => () => {
    setAsking({ dialog, targets });
    return "asks";
  };
  const set = (edit: Edit, done: string) => () => decide(targets, edit, done);
  const notAll = (state: Finding["state"]) =>
    targets.length === 0 || targets.some((finding) => finding.state !== state);

  // The server closes an acknowledged finding that no host has any more.
  const settled = targets.length > 0 && targets.every(({ conditions }) => conditions.present === 0);
  const unmutes = targets.every(({ state }) => state === "open" || state === "muted");
  const closing = closingOf(targets);
  const offers = [
    {
      key: "a",
      label: settled ? "Acknowledge and close" : "Acknowledge",
      offered: notAll("acknowledged") && notAll("closed"),
      run: set({ state: "acknowledged" }, "Acknowledged"),
    },
    { key: "s", label: "Assign", offered: true, run: ask("assign") },
    { key: "m", label: "Mute", offered: true, run: ask("mute") },
    { key: "c", label: "Close", offered: notAll("closed"), run: ask("close") },
    {
      key: "d",
      label: `Close as ${closing?.resolution}`,
      offered: closing !== null && targets.every(({ state }) => state !== "closed"),
      run: set({ state: "closed", ...closing }, `Closed as ${closing?.resolution}`),
    },
    {
      key: "o",
      label: unmutes ? "Unmute" : "Reopen",
      offered: targets.some(({ state, mutedHosts }) => state !== "open" || mutedHosts !== null),
      run: set({ state: "open" }, unmutes ? "Unmuted" : "Reopened"),
    },
  ].filter(({ offered }) => offered);
  const actions: Record<string, KeyAction> = {
    ...Object.fromEntries(offers.map(({ key, run }) => [key, run])),
    i: set({ assignee: user.id }, "Assigned to you"),
  };

  async function decideAsked(edit: Edit, done: string) {
    if (!asking) return;
    try {
      await decide(asking.targets, edit, done);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409) || asking.targets.length > mostReadAgain) throw error;
      // What was typed stays. A second try is then a choice made in view of the other edit.
      const current = await Promise.all(
        asking.targets.map(({ id }) => request("GET /findings/:id", { params: { id } })),
      );
      setAsking({ ...asking, targets: current });
      throw new Error(`${error.message} Submit again to go ahead all the same.`);
    }
  }
  const Dialog = asking && dialogs[asking.dialog];
  return {
    offers,
    actions: targets.length > 0 ? actions : {},
    dialog: Dialog && <Dialog targets={asking.targets} onDecide={decideAsked} onClose={() => setAsking(null)} />,
  };
}

interface DecisionBarProps {
  offers: readonly { key: string; label: string }[];
  disabled: boolean;
  onPress: (key: string) => void;
}

export function DecisionBar({ offers, disabled, onPress }: DecisionBarProps) {
  return offers.map(({ key, label }) => (
    <Button
      key={key}
      onClick={() => onPress(key)}
      disabled={disabled}
      aria-label={label}
      aria-keyshortcuts={key}
      rightSection={<kbd className="wide-only dim">{key}</kbd>}
    >
      {label}
    </Button>
  ));
}
