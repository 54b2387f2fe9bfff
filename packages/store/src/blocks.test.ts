import { describe, expect, it } from "vitest";
import { useApp } from "../../../apps/server/src/testing/app.ts";
import { newProjectName } from "../../../apps/server/src/testing/client.ts";
import { databases } from "../../../apps/server/src/testing/databases.ts";
import { input } from "../../../apps/server/src/testing/recorded.ts";
import { blocks, runs } from "./index.ts";

describe.each(databases)("blocks on %s", (kind) => {
  const server = useApp(kind);

  it("give back every line, where repeats run on from one block into the next", async () => {
    const { body } = await server.admin.call("POST", `/projects/${newProjectName()}/runs`, input("clean.json"));
    const [small, large] = [{ text: "a" }, { text: "b".repeat(100_000) }];
    const groups = [[small, small, large, large, large, large, large, large], [large, small], [small]];
    const lines = groups.flat();
    const cut = blocks.cut(groups);
    expect(cut.map(({ firstLine }) => firstLine)).toEqual([0, 6, 8, 10]);
    await server.services.store.write(async (db) => {
      const run = await runs.byPublicId(db, body.runs[0].id);
      await blocks.replace(db, run, "results", cut);
      expect(await blocks.readAll(db, run.id, "results")).toEqual(lines);
      for (const [line, value] of lines.entries())
        expect(await blocks.readLines(db, run.id, "results", [line, 99])).toEqual(new Map([[line, value]]));
    });
  });
});
