import type { Finding } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { useState } from "react";
import { ApiError, request } from "../../api/client.ts";
import { useAction } from "../../api/hooks.ts";
import { useShortcuts } from "../../components/shortcuts.ts";
import { toastFailure } from "../../components/toasts.tsx";
import { useSession } from "../../shell/session.tsx";
import { dialogs } from "./decision-dialogs.tsx";
import type { Edit } from "./decisions.ts";

interface DecisionBarProps {
  /** The ticked findings, or else the one on screen. */
  targets: readonly Finding[];
  onDecide: (targets: readonly Finding[], edit: Edit, done: string) => Promise<unknown>;
}

export function DecisionBar({ targets, onDecide }: DecisionBarProps) {
  const { user } = useSession();
  // A dialog keeps the findings as they were when it opened: the page behind it goes on following other people's edits.
  const [asking, setAsking] = useState<{ dialog: keyof typeof dialogs; targets: readonly Finding[] } | null>(null);
  const quick = useAction(([edit, done]: [Edit, string]) => onDecide(targets, edit, done));
  const ready = targets.length > 0 && !quick.isPending;
  const ask = (dialog: keyof typeof dialogs) => () => setAsking({ dialog, targets });
  const set = (edit: Edit, done: string) => () => quick.mutate([edit, done], { onError: toastFailure });
  const notAll = (state: Finding["state"]) =>
    targets.length === 0 || targets.some((finding) => finding.state !== state);

  // The server closes an acknowledged finding that no host has any more.
  const settled = targets.length > 0 && targets.every(({ conditions }) => conditions.present === 0);
  const actions = [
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
      key: "o",
      label: targets.every(({ state }) => state === "open") ? "Unmute" : "Reopen",
      offered: targets.some(({ state, mutedHosts }) => state !== "open" || mutedHosts !== null),
      run: set({ state: "open" }, "Reopened"),
    },
  ].filter(({ offered }) => offered);
  useShortcuts(
    ready
      ? {
          ...Object.fromEntries(actions.map(({ key, run }) => [key, run])),
          i: set({ assignee: user.id }, "Assigned to you"),
        }
      : {},
  );

  async function decideAsked(edit: Edit, done: string) {
    if (!asking) return;
    try {
      await onDecide(asking.targets, edit, done);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      // What was typed stays. A second try is then a choice made in view of the other edit.
      const current = await Promise.all(
        asking.targets.map(({ id }) => request("GET /findings/:id", { params: { id } })),
      );
      setAsking({ ...asking, targets: current });
      const latest = current.length === 1 ? current[0]?.timeline.at(-1) : undefined;
      const news = latest ? ` Latest: ${latest.by ?? "a run"}, “${latest.text}”.` : "";
      throw new Error(
        `Nothing was saved: this changed while you were deciding.${news} Submit again to go ahead all the same.`,
      );
    }
  }
  const Dialog = asking && dialogs[asking.dialog];
  return (
    <>
      {actions.map(({ key, label, run }) => (
        <Button
          key={key}
          onClick={() => ready && run()}
          disabled={targets.length === 0}
          aria-label={label}
          aria-keyshortcuts={key}
          rightSection={<kbd className="wide-only dim">{key}</kbd>}
        >
          {label}
        </Button>
      ))}
      {Dialog && <Dialog targets={asking.targets} onDecide={decideAsked} onClose={() => setAsking(null)} />}
    </>
  );
}
