import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { databases, newPostgresDatabase } from "../../../apps/server/src/testing/databases.ts";
import { migrate, openStore, projects } from "./index.ts";

const released = fileURLToPath(new URL("../../../migrations", import.meta.url));

describe.each(databases)("migrations on %s", (kind) => {
  async function installation() {
    const folder = mkdtempSync(join(tmpdir(), "driftsift-test-"));
    const file = join(folder, "store.db");
    const store = await openStore(kind === "sqlite" ? { kind, file } : { kind, url: await newPostgresDatabase() });
    onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
    await migrate(store, released);
    await store.write((db) => projects.create(db, "kept", ""));
    const later = join(folder, "migrations");
    mkdirSync(later);
    // Linked, so that they still find their imports.
    for (const name of readdirSync(released)) symlinkSync(join(released, name), join(later, name));
    const add = (name: string, body: string) =>
      writeFileSync(join(later, `${name}.mjs`), `export async function up(db) { ${body} }`);
    return { store, file, later, add };
  }
  const addNote = 'await db.schema.alterTable("projects").addColumn("note", "text").execute();';

  it("applies each once, and refuses the database to an older release", async () => {
    const { store, file, later, add } = await installation();
    expect(await migrate(store, released)).toEqual([]);
    add("9000-note", addNote);
    await expect(migrate(store, later, { upgrade: false })).rejects.toThrow(/not yet at this release/);
    expect(await migrate(store, later)).toEqual(["9000-note"]);
    expect(await projects.byName(store.db, "kept")).toHaveProperty("note");
    await expect(migrate(store, released)).rejects.toThrow(/newer release/);
    if (kind === "sqlite") {
      const backup = new Database(`${file}.before-9000-note`).prepare("select * from projects").all();
      expect(backup).toEqual([{ id: 1, name: "kept", created_at: "", settings: "{}", revision: 0 }]);
    }
  });

  it("keeps nothing of an upgrade that fails half way", async () => {
    const { store, later, add } = await installation();
    add("9000-note", addNote);
    add("9001-broken", 'throw new Error("broken");');
    await expect(migrate(store, later)).rejects.toThrow("broken");
    expect(await projects.byName(store.db, "kept")).not.toHaveProperty("note");
    expect(await migrate(store, released)).toEqual([]);
  });
});
