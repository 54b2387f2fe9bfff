import type { Finding, Sent } from "@driftsift/contract";
import { useState } from "react";
import { request } from "../../api/client.ts";
import type { Pages } from "../../api/hooks.ts";

type Filter = Sent<"GET /projects/:project/findings", "query">;

/** The ticked findings under one filter. They can reach beyond the pages that the queue has loaded. */
export function useSelection(project: string, filter: Filter, queue: Pages<Finding>) {
  const under = JSON.stringify(filter);
  const [chosen, setChosen] = useState({ under, findings: [] as readonly Finding[] });
  const loaded = new Map(queue.data?.map((finding) => [finding.id, finding]));
  const ticked = (chosen.under === under ? chosen.findings : []).flatMap(
    (finding) => loaded.get(finding.id) ?? (queue.hasMore ? finding : []),
  );
  const choose = (findings: readonly Finding[]) => setChosen({ under, findings });

  async function tickAll() {
    const all = new Map(loaded);
    choose([...all.values()]);
    for (let cursor = queue.hasMore ? "" : null; cursor !== null; ) {
      const query: Filter = { ...filter, limit: 500, cursor };
      const page = await request("GET /projects/:project/findings", { params: { project }, query });
      for (const finding of page.items) all.set(finding.id, finding);
      cursor = page.next;
    }
    choose([...all.values()]);
  }

  function tick(id: string | undefined) {
    const [finding, others] = [loaded.get(id ?? ""), ticked.filter((each) => each.id !== id)];
    choose(finding && others.length === ticked.length ? [...ticked, finding] : others);
  }

  return { ticked, tick, tickAll, clear: () => choose([]) };
}
