import type { Dialect } from "./dialect.ts";

export type Location =
  { readonly kind: "sqlite"; readonly file: string } | { readonly kind: "postgres"; readonly url: string };

export async function openDialect(location: Location): Promise<Dialect> {
  if (location.kind === "sqlite") return (await import("./sqlite.ts")).sqlite(location.file);
  return (await import("./postgres.ts")).postgres(location.url);
}
