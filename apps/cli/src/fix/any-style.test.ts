import { applyPatch, diffArrays } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { patchOf } from "../checkout/patch.ts";
import { tasksIn } from "../checkout/task.ts";
import { YamlFile } from "../checkout/yaml-file.ts";
import { fixing, TASKS } from "../testing/fixing.ts";

type Args = Record<string, string>;
const pairs = (args: Args, sign: string) => Object.entries(args).map(([key, value]) => `${key}${sign}"${value}"`);
const under = (lines: string[], by = "  ") => lines.map((line) => line && by + line);

/** Each gives a task's lines, without the dash. */
const styles: ((module: string, args: Args) => string[])[] = [
  (module, args) => [`${module}:`, ...under(pairs(args, ": "))],
  (module, args) => [`ansible.builtin.${module}:`, ...under(pairs(args, ":   "), "    ")],
  (module, args) => [`${module}: {${pairs(args, ": ").join(",")}}`],
  (module, args) => [`${module}: {`, ...under(pairs(args, ": ").map((pair) => `${pair},`)), "  }"],
  (module, args) => [`${module}: ${pairs(args, "=").join(" ")}`],
  (module, args) => [`${module}: '${pairs(args, "=").join(" ")}'`],
  (module, args) => [`${module}: >-`, ...under(pairs(args, "="))],
  (module, args) => [`${module}:`, ...under(pairs(args, "="))],
  (module, args) => [`action: ${module} ${pairs(args, "=").join(" ")}`],
  (module, args) => ["local_action:", ...under([`module: ${module}`, ...pairs(args, ": ")])],
  (module, args) => [`${module}:`, "args:", ...under(pairs(args, ": "))],
];

const drawn = "{{ 60 | random }}";
const noises = [
  {
    cause: "touch",
    module: "file",
    args: { path: "/é {{ a }}", state: "touch" },
    gains: { access_time: "preserve", modification_time: "preserve" },
  },
  { cause: "cache-refresh", module: "apt", args: { update_cache: "yes" }, gains: { cache_valid_time: "3600" } },
  {
    cause: "volatile-content",
    module: "cron",
    args: { minute: drawn, job: "a b" },
    gains: { minute: expect.stringMatching(/^\{\{ 60 \| random\(seed=.*\) \}\}$/) },
  },
] as const;

const situations = fc.record({
  noise: fc.constantFrom(...noises),
  style: fc.constantFrom(...styles),
  neighbours: fc.array(fc.tuple(fc.constantFrom(...noises), fc.constantFrom(...styles)), { maxLength: 3 }),
  position: fc.nat(3),
  keywords: fc.subarray(["when: a # why", "tags: [a, b]", "become: yes"]),
  nameLast: fc.boolean(),
  between: fc.subarray(["", "# a comment: with {{ signs }}", ""]),
  inBlock: fc.boolean(),
  newline: fc.constantFrom("\n", "\r\n"),
  start: fc.constantFrom("", "\uFEFF", "---\n", "\uFEFF---\n"),
  endsLine: fc.boolean(),
});

const meaningOf = (text: string) =>
  tasksIn(new YamlFile(TASKS, text)).map((task) => ({
    name: task.name,
    keywords: ["when", "tags", "become"].map((name) => task.keyword(name)?.value),
    args: Object.fromEntries([...task.arguments()].map(([name, { value }]) => [name, String(value)])),
  }));

test("in any style, a patch changes only its task's lines, and the file still parses to the same but for the fix", () => {
  const holds = fc.property(
    situations,
    ({ noise, style, neighbours, position, keywords, nameLast, between, inBlock, newline, start, endsLine }) => {
      const asItem = ([first, ...rest]: string[]) => [`- ${first}`, ...under(rest), ...between];
      const own = style(noise.module, noise.args);
      const others = neighbours.map(([each, styled], index) =>
        asItem([`name: N${index}`, ...styled(each.module, each.args)]),
      );
      const items = others
        .toSpliced(position, 0, asItem(nameLast ? [...keywords, ...own, "name: T"] : ["name: T", ...own, ...keywords]))
        .flat();
      const lines = inBlock ? ["- block:", ...under(items)] : items;
      const before = `${start}${lines.join("\n")}${endsLine ? "\n" : ""}`.replaceAll("\n", newline);

      const { changes } = fixing(noise.cause, { tasks: before });
      const [{ after }] = changes;
      expect(applyPatch(before, patchOf(changes), { autoConvertLineEndings: false })).toBe(after);
      expect(parse(after.replace("\uFEFF", ""))).toHaveLength(inBlock ? 1 : others.length + 1);
      expect(meaningOf(after)).toEqual(
        meaningOf(before).map((task) =>
          task.name === "T" ? { ...task, args: { ...task.args, ...noise.gains } } : task,
        ),
      );

      // Text is only ever put in, at one place, among the lines of the task's own arguments.
      const edits = diffArrays(before.split(newline), after.split(newline));
      const lost = edits.filter(({ removed }) => removed).flatMap(({ value }) => value);
      expect(lost.length).toBeLessThan(2);
      for (const line of lost) expect(own.some((each) => line.endsWith(each))).toBe(true);
      const head = [...before].findIndex((character, index) => character !== after[index]);
      expect(after.endsWith(before.slice(head < 0 ? before.length : head))).toBe(true);
      expect(after.replaceAll(newline, "")).not.toMatch(/[\r\n]/);
    },
  );
  fc.assert(holds, { seed: Number(process.env.SEED ?? 17), numRuns: Number(process.env.RUNS ?? 150) });
});
