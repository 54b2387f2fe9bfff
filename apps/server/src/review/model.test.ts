// Plays random weeks against the server, beside a model that knows only what must and what may hold.
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";

const hosts = ["a", "b", "c"];
const wanted = "workers 4\nlog_level info\n";
/** Each edit is the lines that somebody added, and those are its facts. */
const edits = [[], ["alpha ZEBRA-1"], ["alpha ZEBRA-2"], ["beta on"], ["alpha ZEBRA-1", "beta on"]];
const isWithin = (edit, other) => edit.every((line) => other.includes(line));

const found = fc.tuple(...hosts.map(() => fc.constantFrom(...edits)));
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ does: fc.constant("check"), found }) },
  { weight: 3, arbitrary: fc.record({ does: fc.constant("check again") }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant("apply") }) },
  { weight: 3, arbitrary: fc.record({ does: fc.constant("mute"), host: fc.constantFrom(null, null, ...hosts) }) },
  { weight: 2, arbitrary: fc.record({ does: fc.constant("correct"), verdict: fc.constantFrom("noise", "intended") }) },
  {
    weight: 3,
    arbitrary: fc.record({ does: fc.constant("set"), state: fc.constantFrom("closed", "acknowledged", "open") }),
  },
  {
    weight: 5,
    arbitrary: fc.record({ does: fc.constantFrom("undo", "undo", "take back", "prune", "redact", "drop contents") }),
  },
);

interface Covered {
  edit: string[];
  /** Null for any. */
  host: string | null;
  verdict?: string;
}
interface Model {
  mustMute: Covered[];
  mayMute: Covered[];
  mustCorrect: Covered[];
  mayCorrect: Covered[];
}

const noMutes = { mustMute: [], mayMute: [] };
const covering = (list: Covered[], edit, host) =>
  list.filter((each) => isWithin(edit, each.edit) && (each.host ?? host) === host);

describe.each(databases)("a random week of review on %s", (kind) => {
  const server = useApp(kind);
  const played = new Map<string, number>();
  const count = (what: string) => played.set(what, (played.get(what) ?? 0) + 1);

  async function play(steps) {
    const { admin } = server;
    const project = newProjectName();
    const base = `/projects/${project}`;
    const messages = await watchOutbox(server, project);
    const from = daysAgo(6);
    let start = +from;
    let onHosts: string[][] = hosts.map(() => []);
    const everSeen: string[][] = [];
    let model: Model = { ...noMutes, mustCorrect: [], mayCorrect: [] };
    let undoable: { editId: string; model: Model }[] = [];
    /** Periods that have ended, with their summaries then. */
    let sinceLastRun: [to: string, summary: unknown][] = [];
    let untilARun: [to: string, summary: unknown][] = [];
    let mayAlert = true;

    const summaryTo = (to: string) => admin.get(`${base}/summary?from=${from.toISOString()}&to=${to}`);
    // Later runs do move these, which say how the finding stands today.
    const ofThePast = (summary) =>
      JSON.stringify(summary, (key, value) =>
        ["version", "keepsReturning", "lastSeen"].includes(key) ? undefined : value,
      );
    const finding = async () => {
      const [first] = await admin.all(`${base}/findings?kind=drift`);
      return first && admin.get(`/findings/${first.id}`);
    };
    const present = () => hosts.flatMap((host, at) => (onHosts[at].length ? { host, edit: onHosts[at] } : []));

    async function run(mode: string, isRepeat = false) {
      start += 3_600_000;
      const result = (host) =>
        copied("/etc/app.conf", wanted, wanted + onHosts[hosts.indexOf(host)].map((line) => `${line}\n`).join(""));
      const told = (await messages()).length;
      const { id } = await admin.upload(project, madeRun({ start, hosts, tasks: [["Write app.conf", result]] }), {
        mode,
      });
      const changes = await admin.all(`/runs/${id}/changes`);
      expect(changes.map(({ host }) => host)).toEqual(present().map(({ host }) => host));
      for (const [at, { host, edit }] of present().entries()) {
        const { verdict, muted, new: isNew } = changes[at];
        const [must, may] = [model.mustCorrect, model.mayCorrect].map((list) =>
          covering(list, edit, host).map((each) => each.verdict),
        );
        expect(must.length ? may : ["drift", ...may], "the verdict").toContain(verdict);
        if (verdict !== "drift") count("corrected");
        else if (covering(model.mustMute, edit, host).length)
          expect([muted, isNew], "a mute holds").toEqual([true, false]);
        if (muted) count("muted");
        if (muted) expect(covering(model.mayMute, edit, host), "a mute covers no new fact").not.toEqual([]);
        everSeen.push(edit);
      }
      if (isRepeat && !mayAlert) expect((await messages()).length, "nobody is alerted twice").toBe(told);
      if (mode === "apply") onHosts = hosts.map(() => []);
      [undoable, sinceLastRun, mayAlert] = [[], [], false];
      const to = new Date(start + 60_000).toISOString();
      untilARun = [...untilARun.slice(-1), [to, ofThePast(await summaryTo(to))]];
    }

    async function deciding(act: () => Promise<unknown>) {
      const to = new Date().toISOString();
      await sleep(2);
      sinceLastRun = [...sinceLastRun.slice(-1), [to, await summaryTo(to)]];
      await act();
      mayAlert = true;
      for (const [end, summary] of sinceLastRun) expect(await summaryTo(end), "the past").toEqual(summary);
    }

    async function decide(id: string, body: object, next: Partial<Model>) {
      await deciding(async () => {
        const { editId } = await admin.ok("PATCH", `/findings/${id}`, body);
        undoable.push({ editId, model });
        model = { ...model, ...next };
      });
    }

    async function act({ does, found, host, verdict, state }) {
      if (does === "check") onHosts = found;
      if (does.startsWith("check") || does === "apply")
        return run(does === "apply" ? "apply" : "check", does === "check again");
      if (does === "prune") return admin.ok("POST", `${base}/prune`, { keepDetailsDays: 1, confirm: true });
      if (does === "redact" || does === "drop contents") {
        await admin.ok(
          "PATCH",
          base,
          does === "redact" ? { redactionPatterns: ["^alpha (\\S+)"] } : { storeFileContents: false },
        );
        await admin.ok("POST", `${base}/redact`);
        expect(Object.keys((await admin.get(base)).settings)).not.toContain("patternsOfStoredContents");
        [undoable, sinceLastRun, untilARun] = [[], [], []];
        const pages = await Promise.all(
          ["overview", "findings", "summary/markdown"].map((page) => admin.call("GET", `${base}/${page}`)),
        );
        return expect(pages.map(({ text }) => text).join()).not.toContain("ZEBRA");
      }
      const last = does === "undo" ? undoable.pop() : undefined;
      if (last) {
        count("undone");
        model = last.model;
        return deciding(() => admin.ok("POST", `${base}/findings/undo`, { editIds: [last.editId] }));
      }

      const now = await finding();
      if (!now || does === "undo") return;
      const groupOn = (name) => now.groups.find((group) => group.hosts.some((each) => each.name === name));
      const counted = present().filter((each) => !groupOn(each.host).correction);
      const anySeen = (rest) => everSeen.map((edit) => ({ edit, host: null, ...rest }));
      const ofMuted = now.state === "muted" ? noMutes : {};
      const reopening = now.state === "closed" ? { mustCorrect: [] } : {};
      if (does === "take back") {
        for (const { id } of now.mutes) await decide(now.id, { takeBack: id }, { mustMute: [] });
        for (const { id } of now.corrections) await decide(now.id, { takeBack: id }, { mustCorrect: [] });
        model = { ...noMutes, mustCorrect: [], mayCorrect: [] };
      } else if (does === "mute" && (!host || now.hosts.includes(host))) {
        const mustMute = [...model.mustMute, ...counted.filter((each) => (host ?? each.host) === each.host)];
        const mayMute = [...model.mayMute, ...anySeen({ host })];
        await decide(
          now.id,
          { state: "muted", reason: "Known", hosts: host && [host] },
          { mustMute, mayMute, ...reopening },
        );
      } else if (does === "correct") {
        const audible = counted.filter((each) => !covering(model.mayMute, each.edit, each.host).length);
        const mustCorrect = [...model.mustCorrect, ...audible.map(({ edit }) => ({ edit, host: null, verdict }))];
        const mayCorrect = [...model.mayCorrect, ...anySeen({ verdict })];
        await decide(now.id, { state: "closed", verdict }, { mustCorrect, mayCorrect, ...ofMuted });
      } else if (does === "set") {
        const unmuting = state === "open" ? { mustMute: [] } : {};
        await decide(now.id, { state }, { ...unmuting, ...ofMuted, ...(state !== "closed" && reopening) });
      }
    }

    await run("apply");
    for (const each of [...steps, { does: "check again" }]) {
      await act(each);
      for (const [to, summary] of untilARun) expect(ofThePast(await summaryTo(to)), "the past").toBe(summary);
    }
  }

  it("loses no decision, mutes no new fact, and leaves the past as it was", { timeout: 600_000 }, async () => {
    const weeks = fc.array(step, { minLength: 3, maxLength: 24, size: "max" });
    await fc.assert(fc.asyncProperty(weeks, play), {
      seed: Number(process.env.SEED ?? 15),
      numRuns: Number(process.env.RUNS ?? 14),
    });
    for (const what of ["muted", "corrected", "undone"]) expect(played.get(what), what).toBeGreaterThan(0);
  });
});
