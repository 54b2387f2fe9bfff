import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import type { Db } from "@driftsift/store";

/** Every value in the database with its blobs opened, and every byte of the files in the data folder. */
export async function storedText(db: Db, dataDir: string): Promise<string> {
  const texts = readdirSync(dataDir).map((file) => readFileSync(join(dataDir, file), "latin1"));
  for (const { name } of await db.withoutPlugins().introspection.getTables()) {
    for (const { body, hash: _, ...row } of await db.selectFrom(name).selectAll().execute()) {
      texts.push(JSON.stringify(row), body ? brotliDecompressSync(body).toString() : "");
    }
  }
  return texts.join("\n");
}

/** A sample of each stored block's compressed bytes, by which to find it in the files after its row has gone. */
export async function blockSamples(db: Db): Promise<string[]> {
  const blocks = await db.selectFrom("blocks").select("body").execute();
  return blocks.map(({ body }) => body.toString("latin1", body.length - 48, body.length));
}
