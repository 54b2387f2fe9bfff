import { type RawBuilder, sql } from "kysely";

/** Both databases cap the parameters of one statement. */
export function* batches<T>(items: readonly T[], size = 1000): Generator<T[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

export async function inBatches<T, Row>(items: readonly T[], query: (batch: T[]) => Promise<Row[]>): Promise<Row[]> {
  const rows: Row[][] = [];
  for (const batch of batches(items)) rows.push(await query(batch));
  return rows.flat();
}

/** Ignores ASCII case, and takes `%` and `_` as themselves. */
export function contains(column: string, text: string): RawBuilder<boolean> {
  const pattern = `%${text.replace(/[\\%_]/g, "\\$&").replace(/[A-Z]/g, (letter) => letter.toLowerCase())}%`;
  return sql`lower(${sql.ref(column)}) like ${pattern} escape '\\'`;
}

/** Counts the rows where the condition holds. */
export const countWhere = (condition: RawBuilder<unknown>) => sql<number>`count(case when ${condition} then 1 end)`;
export const countAll = sql<number>`count(*)`;

export interface Window {
  readonly limit: number;
  readonly offset: number;
}

export const everything: Window = { limit: 2 ** 31 - 1, offset: 0 };
