import { useQuery } from "@tanstack/react-query";
import { request } from "../../api/client.ts";
import { useAction } from "../../api/hooks.ts";

const keyOf = (project: string) => `driftsift-first-token-${project}`;

/** The tab remembers it, so that a reload shows the same one. */
async function make(project: string): Promise<string> {
  const { id, token } = await request("POST /projects/:project/tokens", {
    params: { project },
    body: { name: "First upload", scope: "upload" },
  });
  sessionStorage.setItem(keyOf(project), `${id} ${token}`);
  return token;
}

/** Only a project without an upload token gets one unasked. Null where this tab has none to show. */
async function tokenToShow(project: string): Promise<string | null> {
  const [id, remembered] = sessionStorage.getItem(keyOf(project))?.split(" ") ?? [];
  const { items } = await request("GET /projects/:project/tokens", { params: { project } });
  if (remembered) return items.some((token) => token.id === id) ? remembered : null;
  return items.some(({ scope }) => scope === "upload") ? null : make(project);
}

/** Tabs that open together take turns. A page on plain HTTP has no locks. */
const inTurn = <T>(name: string, work: () => Promise<T>) => navigator.locks?.request(name, work) ?? work();

export function useFirstToken(project: string) {
  const token = useQuery({
    queryKey: ["first token", project],
    queryFn: async () => ({ secret: await inTurn(keyOf(project), () => tokenToShow(project)) }),
    staleTime: "static",
    gcTime: 0,
  });
  const another = useAction(() => make(project).then(() => token.refetch()));
  return { token, another };
}
