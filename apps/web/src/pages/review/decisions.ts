import type { Finding, FindingEdit } from "@driftsift/contract";
import { useRef } from "react";
import { ApiError, request } from "../../api/client.ts";
import { refresh } from "../../api/hooks.ts";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { plural } from "../../text/format.ts";

export type Edit = Omit<FindingEdit, "version">;

/** Each edit names the versions that were on screen, so the server refuses it if somebody else came first. */
export function useDecisions(project: string, onUndone: (finding: Finding) => unknown) {
  const params = { project };
  const history = useRef<{ editIds: string[]; told: string }[]>([]);

  async function undo() {
    const last = history.current.pop();
    if (!last) return toast({ text: "There is nothing to undo." });
    try {
      const { items } = await request("POST /projects/:project/findings/undo", {
        params,
        body: { editIds: last.editIds },
      });
      toast({ text: `Undone. ${last.told}` });
      if (items[0]) await onUndone(items[0]);
    } catch (error) {
      // Unless it was refused for good, the next try is for this edit again, and not for an older one.
      if (!(error instanceof ApiError && [404, 409].includes(error.status))) history.current.push(last);
      throw error;
    } finally {
      await refresh();
    }
  }

  async function decide(targets: readonly Finding[], edit: Edit, done: string) {
    const findings = targets.map(({ id, version }) => ({ id, version }));
    const { items } = await request("PATCH /projects/:project/findings", { params, body: { findings, edit } });
    const closed = edit.state === "acknowledged" ? items.filter(({ state }) => state === "closed").length : 0;
    const also =
      closed === 0
        ? ""
        : `, and closed ${closed === items.length ? "as no host has it" : `${closed} that no host has`} any more`;
    const told = `${done}${also}: ${items.length === 1 ? items[0]?.task : plural(items.length, "finding")}`;
    history.current.push({ editIds: items.map(({ editId }) => editId), told });
    const [warning] = items.length > 1 ? items.flatMap(({ warnings }) => warnings) : [];
    toast({ text: warning ? `${told}. ${warning}` : told, undo: () => undo().catch(toastFailure) });
    return items;
  }

  return { decide, undo };
}
