import { expect, test } from "vitest";
import { Checkout } from "../checkout/checkout.ts";
import { changesOf } from "../checkout/patch.ts";
import { withChanges } from "../checkout/write.ts";
import type { RunReport } from "../report/model.ts";
import { type Answer, noisyTask, runOf } from "../testing/noisy-play.ts";
import { scratchCheckout } from "../testing/scratch-checkout.ts";
import type { ApplyTwice, Outcome } from "./hosts.ts";
import { atLinesBefore } from "./moved-lines.ts";
import { prove } from "./prove.ts";
import { summaryOf } from "./summary.ts";

const names = ["A", "B", "C", "D"];
const playbook = `${names.map((name) => `- name: ${name}\n  file:\n    path: /${name}\n    state: touch\n`).join("")}- name: Last\n  ping:\n`;

type Hosts = (task: string, isFixed: (name: string) => boolean, repeat: boolean) => Answer | undefined;

/** Proves the fixes of four touches on hosts that answer as told, and otherwise as they should. */
async function proving(hosts: Hosts) {
  const checkout = scratchCheckout({ "tasks.yml": playbook });
  const patches: string[] = [];
  const applyTwice: ApplyTwice = (edits) =>
    withChanges(checkout, changesOf(checkout, edits), async () => {
      const edited = new Checkout(checkout.root);
      const isFixed = (name: string) =>
        edited.read("tasks.yml")?.includes(`/${name}\n    state: touch\n    access`) === true;
      patches.push(names.filter(isFixed).join(""));
      const [first, last] = [false, true].map((repeat): Outcome => {
        const answer = (name: string) =>
          hosts(name, isFixed, repeat) ?? (name === "Last" || isFixed(name) ? undefined : {});
        const findings = answer("Last")?.wrote ? [{ kind: "silenced", task: "Last", source: "tasks.yml:17" }] : [];
        const run = atLinesBefore(checkout, edits, runOf(edited, "tasks.yml", answer));
        return { judged: [{ run, report: { findings, changes: [] } as unknown as RunReport }], fault: undefined };
      });
      return { first, last };
    });
  const { last: before } = await applyTwice([], () => false);
  const noisy = names.map((name) => noisyTask(before.judged[0].run, "tasks.yml", name, "touch"));
  const { repairs } = await prove(checkout, applyTwice, before, noisy, () => true);
  const kept = repairs.filter(({ proved }) => proved).map(({ noisy }) => noisy.finding.task);
  expect(patches.at(-1)).toBe(kept.join(""));
  return [kept.join(""), ...repairs.flatMap(({ obstacles }) => obstacles)];
}

test.each<[string, Hosts, string, string]>([
  ["its task still changes", (task) => (task === "B" ? {} : undefined), "ACD", "still changed"],
  [
    "it changes what the task had left",
    (task, _, repeat) => (task === "A" && !repeat ? {} : undefined),
    "BCD",
    "did not leave",
  ],
  [
    "its task fails",
    (task, isFixed) => (task === "D" && isFixed("D") ? { status: "failed" } : undefined),
    "ABC",
    '"D" failed',
  ],
  [
    "a later task fails",
    (task, isFixed) => (task === "Last" && isFixed("C") ? { status: "failed" } : undefined),
    "ABD",
    '"Last" failed',
  ],
  [
    "a write is silenced",
    (task, isFixed) => (task === "Last" && isFixed("A") ? { status: "ok", wrote: true } : undefined),
    "BCD",
    "wrote and reported ok",
  ],
])("a fix is dropped if %s, and the rest run again without it", async (_, hosts, kept, why) => {
  expect(await proving(hosts)).toEqual([kept, expect.stringContaining(why)]);
});

test("a failure that stays without the patch is not blamed on each fix in turn", async () => {
  let isBroken = false;
  const hosts: Hosts = (task, isFixed) => {
    isBroken ||= isFixed("A");
    return task === "Last" && isBroken ? { status: "failed" } : undefined;
  };
  expect(await proving(hosts)).toEqual([
    "",
    ...names.map(() => expect.stringContaining("still does without the patch")),
  ]);
});

test("a failure that was there before is no fix's fault", async () => {
  expect(await proving((task) => (task === "Last" ? { status: "failed" } : undefined))).toEqual(["ABCD"]);
});

test("a restart keeps its best fix while a task that it waits for has another fix to try", async () => {
  const checkout = scratchCheckout({
    "tasks.yml":
      "- name: Unpack shop\n  unarchive: src=http://a/a.tgz dest=/opt\n- name: Restart\n  service: name=shop state=restarted\n",
  });
  const applyTwice: ApplyTwice = (edits) =>
    withChanges(checkout, changesOf(checkout, edits), async () => {
      const edited = new Checkout(checkout.root);
      const has = (text: string) => edited.read("tasks.yml")?.includes(text);
      const answer = (name: string): Answer | undefined => {
        if (has("creates=")) return undefined;
        return name === "Restart" ? { name: "shop" } : { dest: "/opt", files: has("list_files") ? ["bin/shop"] : [] };
      };
      const run = atLinesBefore(checkout, edits, runOf(edited, "tasks.yml", answer));
      const report = { findings: [], changes: [] } as unknown as RunReport;
      const outcome: Outcome = { judged: [{ run, report }], fault: undefined };
      return { first: outcome, last: outcome };
    });
  const { last: before } = await applyTwice([], () => false);
  const noisy = [
    noisyTask(before.judged[0].run, "tasks.yml", "Unpack shop", "remote-archive"),
    noisyTask(before.judged[0].run, "tasks.yml", "Restart", "forced-restart"),
  ];
  const { repairs } = await prove(checkout, applyTwice, before, noisy, () => true);
  expect(repairs.map(({ proved, fixes }) => proved && fixes[0]?.summary)).toEqual([
    expect.stringContaining("only while"),
    expect.stringContaining("keeps it started"),
  ]);
});

test.each([
  [false, ["check", "apply"]],
  [true, ["check", "none"]],
])(
  "a module that may differ from its command is applied only after a check (it would change: %s)",
  async (differs, runs) => {
    const checkout = scratchCheckout({ "tasks.yml": "- name: Link\n  command: ln -sf /opt/tool /bin\n" });
    const seen: string[] = [];
    const applyTwice: ApplyTwice = (edits) =>
      withChanges(checkout, changesOf(checkout, edits), async () => {
        const edited = new Checkout(checkout.root);
        seen.push(edits.length === 0 ? "none" : edited.read("tasks.yml")?.includes("check_mode") ? "check" : "apply");
        const run = runOf(edited, "tasks.yml", () =>
          edits.length === 0 || differs ? { cmd: "ln -sf /opt/tool /bin" } : undefined,
        );
        const outcome: Outcome = {
          judged: [{ run, report: { findings: [], changes: [] } as unknown as RunReport }],
          fault: undefined,
        };
        return { first: outcome, last: outcome };
      });
    const { last: before } = await applyTwice([], () => false);
    const noisy = noisyTask(before.judged[0].run, "tasks.yml", "Link", "unguarded-command");
    const { repairs } = await prove(checkout, applyTwice, before, [noisy], () => true);
    expect([seen.slice(1), repairs[0].proved]).toEqual([runs, !differs]);
  },
);

test("a task counts as fixed by another's fix only if that names it, and not because it has settled", async () => {
  const checkout = scratchCheckout({
    "tasks.yml":
      "- { name: Get, get_url: url=http://a/t.tgz dest=/t.tgz }\n- { name: Unpack, unarchive: src=/t.tgz dest=/opt }\n- { name: Settles, ping: }\n",
  });
  const answers: Record<string, Answer> = { Get: { dest: "/t.tgz" }, Unpack: { src: "/t.tgz" }, Settles: {} };
  const outcomeOf = (isPatched: boolean): Outcome => {
    const run = runOf(checkout, "tasks.yml", (name) => (isPatched ? undefined : answers[name]));
    return { judged: [{ run, report: { findings: [], changes: [] } as unknown as RunReport }], fault: undefined };
  };
  const before = outcomeOf(false);
  const causes = { Get: "volatile-content", Unpack: "remote-archive", Settles: "always-changed" };
  const noisy = Object.entries(causes).map(([name, cause]) =>
    noisyTask(before.judged[0].run, "tasks.yml", name, cause),
  );
  const applyTwice: ApplyTwice = async () => ({ first: outcomeOf(true), last: outcomeOf(true) });
  const { repairs } = await prove(checkout, applyTwice, before, noisy, () => true);
  expect(repairs.map((repair) => summaryOf(repair).outcome)).toEqual(["fixed", "fixed", "needs-person"]);
});
