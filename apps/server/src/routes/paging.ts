import type { Window } from "@driftsift/store";
import { z } from "zod";
import { Problem } from "../problem.ts";

interface Paging {
  readonly limit: number;
  readonly cursor?: string;
}

const encode = (place: unknown) => Buffer.from(JSON.stringify(place)).toString("base64url");

export const numberPlace = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const textPlace = z.string().regex(/^[ -~]*$/);

/** Where a page begins. Undefined for the first. */
export function placeOf<T>({ cursor }: Paging, schema: z.ZodType<T>): T | undefined {
  if (!cursor) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new Problem(400, "`cursor` is not one that this list gave. Pass the `next` of the page before, or none.");
  }
}

/** `rows` was read with one more than the limit, which shows whether a page follows. */
export function pageOf<Row>({ limit }: Paging, rows: readonly Row[], placeAfter: (last: Row) => unknown) {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last !== undefined ? encode(placeAfter(last)) : null };
}

/** For lists whose order can move, or that are short. */
export async function offsetPage<Row, Item>(
  paging: Paging,
  read: (window: Window) => Promise<readonly Row[]> | readonly Row[],
  view: (row: Row) => Item,
) {
  const offset = placeOf(paging, numberPlace) ?? 0;
  const { items, next } = pageOf(paging, await read({ limit: paging.limit + 1, offset }), () => offset + paging.limit);
  return { items: items.map(view), next };
}

export const slicePage = <Item>(paging: Paging, all: readonly Item[]) =>
  offsetPage(
    paging,
    ({ limit, offset }) => all.slice(offset, offset + limit),
    (item) => item,
  );
