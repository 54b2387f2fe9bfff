import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readRuns } from "../index.ts";
import { read, sampleText } from "../testing/samples.ts";

function tarOf(files: Record<string, string | Buffer>, format = "gnu"): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "driftsift-test-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const tar = execFileSync("tar", [`--format=${format}`, "-cz", "."], { cwd: folder });
  rmSync(folder, { recursive: true });
  return tar;
}

const [clean, dryRun, cutOff] = ["clean.json", "dry-run.json", "cut-off.json"].map(sampleText);

test.each(["gnu", "pax"])("reads the runs in a %s archive, however each was saved", (format) => {
  const files = {
    "1.json.gz": gzipSync(clean),
    "2.bin": Buffer.from('\0{"plays": [{"play": {'),
    [`3${"-long".repeat(30)}.json`]: Buffer.from(`\ufeff${dryRun}`, "utf16le"),
  };
  expect(readRuns(tarOf(files, format))).toEqual({ runs: [...read(clean).runs, ...read(dryRun).runs], warnings: [] });
});

test("warns of a broken run beside a whole one, and names an archive that has none", () => {
  expect(readRuns(tarOf({ "1.json": cutOff, "2.json": dryRun }))).toEqual({
    runs: read(dryRun).runs,
    warnings: [expect.stringMatching(/cut off or damaged.*: 1/)],
  });
  expect(() => readRuns(tarOf({ "1.json": cutOff }))).toThrow("This tar archive holds no whole run");
});

test("holds all that it unpacks to one limit", () => {
  const packed = gzipSync(" ".repeat(30_000));
  expect(() => readRuns(tarOf({ "1.gz": packed, "2.gz": packed }), { maxBytes: 50_000 })).toThrow(
    expect.objectContaining({ limit: "maxBytes" }),
  );
});
