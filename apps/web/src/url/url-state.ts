import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useCallback } from "react";

export type UrlState = Readonly<Record<string, string | undefined>>;

/** The page's filters and open panels. They live in the query string, so they survive reload and Back. */
export function useUrlState() {
  const state: UrlState = useSearch({ strict: false });
  const navigate = useNavigate();
  const update = useCallback(
    (changes: UrlState, { replace = false } = {}) => {
      const search = (current: UrlState) =>
        Object.fromEntries(Object.entries({ ...current, ...changes }).filter(([, value]) => value));
      return navigate({ to: ".", search, replace, resetScroll: false });
    },
    [navigate],
  );
  return [state, update] as const;
}

/** Folds whose state differs from their default, as a list in one parameter. */
export function useFold(id: string, openByDefault: boolean) {
  const [{ toggled }, update] = useUrlState();
  const ids = toggled?.split(",") ?? [];
  const flipped = ids.includes(id);
  const toggle = () => update({ toggled: (flipped ? ids.filter((other) => other !== id) : [...ids, id]).join(",") });
  return [flipped !== openByDefault, toggle] as const;
}

export function usePathPart(name: "project" | "id"): string {
  const params: UrlState = useParams({ strict: false });
  return params[name] ?? "";
}

export function keysOf<Key extends string>(labels: Readonly<Record<Key, unknown>>): Key[] {
  return Object.keys(labels) as Key[];
}

/** Narrows text from a URL or a form to one of a table's keys. */
export function keyIn<Key extends string>(labels: Readonly<Record<Key, unknown>>, value: string | undefined) {
  return keysOf(labels).find((key) => key === value);
}
