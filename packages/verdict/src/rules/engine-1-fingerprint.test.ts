import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { replay } from "../testing/histories.ts";

/** By history, run and position: the verdict and the fingerprint that the first release gave. */
const released = JSON.parse(gunzipSync(readFileSync("fixtures/verdicts/engine-1-fingerprints.json.gz")).toString());

test.each(Object.keys(released))(
  "in %s, a change with the verdict of the first release has its fingerprint too",
  (history) => {
    const pairs = replay(`fixtures/histories/${history}`).flatMap(({ file, answers }) =>
      answers.flatMap(({ position, verdict, engine1Fingerprint }) => {
        const [then, fingerprint] = released[history][file.slice(0, 2)][position] ?? [];
        return then === verdict ? [{ where: `${file} ${position}`, now: engine1Fingerprint, fingerprint }] : [];
      }),
    );
    expect(pairs.length).toBeGreaterThan(0);
    expect(pairs.filter(({ now, fingerprint }) => now !== fingerprint)).toEqual([]);
  },
);
