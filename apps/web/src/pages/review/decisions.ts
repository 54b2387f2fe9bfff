import type { Finding, FindingEdit } from "@driftsift/contract";
import { useRef } from "react";
import { request } from "../../api/client.ts";
import { refresh } from "../../api/hooks.ts";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { plural } from "../../text/format.ts";

export type Edit = Omit<FindingEdit, "version">;

/** Each edit names the versions that were on screen, so the server refuses it if somebody else came first. */
export function useDecisions(project: string, onUndone: (finding: Finding) => void) {
  const params = { project };
  const history = useRef<string[][]>([]);

  async function undo() {
    const editIds = history.current.pop();
    if (!editIds) return toast({ text: "There is nothing to undo." });
    try {
      const { items } = await request("POST /projects/:project/findings/undo", { params, body: { editIds } });
      toast({ text: "Undone." });
      if (items[0]) onUndone(items[0]);
    } catch (error) {
      if (error instanceof Error) toastFailure(error);
    }
    await refresh();
  }

  async function decide(targets: readonly Finding[], edit: Edit, done: string) {
    const findings = targets.map(({ id, version }) => ({ id, version }));
    const { items } = await request("PATCH /projects/:project/findings", { params, body: { findings, edit } });
    const closed = edit.state === "acknowledged" ? items.filter(({ state }) => state === "closed").length : 0;
    const also =
      closed === 0
        ? ""
        : `, and closed ${closed === items.length ? "as no host has it" : `${closed} that no host has`} any more`;
    history.current.push(items.map(({ editId }) => editId));
    toast({ text: `${done}${also}:  ${items.length === 1 ? items[0]?.task : plural(items.length, "finding")}`, undo });
    return items;
  }

  return { decide, undo };
}
