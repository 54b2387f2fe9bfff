import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, CannotEdit } from "../../checkout/edit.ts";
import { Workspace } from "../../testing/workspace.ts";
import { expressionsIn, mentionsOf } from "../readers.ts";
import { adoptText } from "./adopt-text.ts";
import { linesOf } from "./hunks.ts";

const pieces = [
  ...["port 80\n", "log info\n", "\n", "}\n", "server {\n", "  deny all;\n", "{# a comment #}\n", "# {{ banner }}\n"],
  ...["workers {{ workers }}\n", "name {{ inventory_hostname }}:{{ port | default(22) }}\n", "{{ on | lower }}\n"],
  ...["{{ banner }} {{ workers }}\n", "{{ 'Managed' | comment }}\n", "{{ settings | to_nice_yaml }}\n"],
  "{% if on %}\nssl on\ndepth {{ workers + 1 }}\n{% else %}\nssl off\n{% endif %}\n",
  "{% if not on %}\nlog info\n{% endif %}\n",
  "  {% if on %}\n  indented\n  {% endif %}\n",
  "mode {% if on %}fast{% else %}slow{% endif %} \n",
  "{% for user in users %}\nallow {{ user }}\n{% endfor %}\n",
  "{% for user in users %}\n[{{ user | upper }}]\nshell sh\n{% endfor %}\n",
  "{% for key, value in settings.items() %}\n{% if value > 1 %}\n{{ key }} = {{ value }}\n{% endif %}\n{% endfor %}\n",
  "hosts {% for user in users %}{{ user }} {% endfor %}\n",
  "{% set twice = workers * 2 %}\nthreads {{ twice }}\n",
  "{%- if on -%}\n  tight\n{%- endif %}\n",
  "{% raw %}\nkeep {{ this }}\n{% endraw %}\n",
];
const variables = {
  workers: 4,
  banner: "two words",
  on: true,
  users: ["al", "bo", "cy"],
  settings: { x: 1, y: 2, z: 3 },
};

const lineEdits: ((line: string) => string)[] = [
  () => "",
  (line) => `${line}added 1\n`,
  (line) => `allow zed\n${line}`,
  (line) => `#${line}`,
  (line) => line.replace(/\d+/, "99"),
  (line) => line.replace(/\w+(?=\W*$)/, "false"),
  (line) => line.replace(/\w+(?=\W*$)/, "{{ 7 * 7 }}"),
  (line) => `{% endif %} {\n${line}`,
];
const handEdit = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...lineEdits)), { minLength: 1, maxLength: 3 });
const stories = fc.record({
  source: fc.tuple(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }), fc.nat(5)),
  trimming: fc.constantFrom([true, false], [true, false], [true, true], [false, false]),
  edits: fc.tuple(handEdit, handEdit, fc.boolean()),
});

function edited(text: string, edits: readonly [number, (line: string) => string][]): string {
  const lines = linesOf(text);
  for (const [place, edit] of edits) lines[place % lines.length] = edit(lines[place % lines.length] ?? "");
  return lines.join("");
}

const hosts = ["a", "b", "c"];

test("random edits of random templates, adopted for two hosts, render as edited there and as before elsewhere", async () => {
  const { SEED = "1", RUNS = "25" } = process.env;
  const cases = fc
    .sample(stories, { seed: Number(SEED), numRuns: Number(RUNS) })
    .map(({ source, trimming, edits }) => ({
      source: source[0].join("").replace(source[1] === 0 ? /\n$/ : /$^/, ""),
      trimming: { trimBlocks: trimming[0] === true, lstripBlocks: trimming[1] === true },
      own: hosts.map((): Record<string, unknown> => ({})),
      edits,
    }));
  const workspace = new Workspace(hosts);
  workspace.write(
    "all.j2",
    "[{% for case in cases %}{{ lookup('template', case.file, template_vars=case.own[at], convert_data=false) | to_json }},{% endfor %}0]",
  );
  workspace.tasks('template: {src: all.j2, dest: "{{ root }}/texts.json"}');
  async function rendered(): Promise<string[][]> {
    const unsafe = (_: string, value: unknown) =>
      typeof value === "string" && value.includes("{") ? `!${btoa(value)}!` : value;
    const list = cases.map(({ source, trimming: { trimBlocks, lstripBlocks }, own }, index) => {
      const flag = (on: boolean) => (on ? "True" : "False");
      workspace.write(
        `${index}.j2`,
        `#jinja2:trim_blocks:${flag(trimBlocks)},lstrip_blocks:${flag(lstripBlocks)}\n${source}`,
      );
      return { file: `${index}.j2`, own };
    });
    const all = JSON.stringify({ ...variables, cases: list }, unsafe);
    workspace.write(
      "group_vars/all.yml",
      all.replace(/"!([^!"]+)!"/g, (_, text) => `!unsafe ${JSON.stringify(atob(text))}`),
    );
    for (const [at, host] of hosts.entries()) workspace.write(`host_vars/${host}.yml`, `at: ${at}\n`);
    const { status, stdout } = await workspace.shell("ansible-playbook site.yml");
    expect(status, stdout.slice(-2000)).toBe(0);
    return hosts.map((host) =>
      JSON.parse(workspace.read(`fleet/${host}/texts.json`)).map((text: string | null) => text ?? ""),
    );
  }

  const wanted = await rendered();
  const expected = structuredClone(wanted);
  const refusals: string[] = [];
  for (const [index, story] of cases.entries()) {
    for (const at of [0, 1]) {
      const before = wanted[at]?.[index] ?? "";
      const found = edited(before, story.edits[story.edits[2] || at === 0 ? 0 : 1]);
      if (before === "" || found === "") continue;
      const own: Record<string, unknown> = {};
      const source = attempt(() =>
        adoptText(
          { ...story, wanted: before, found },
          {
            ...{ host: hosts[at] ?? "", guards: [], everywhere: false },
            carry: ({ path, value, uses }) =>
              (path in variables || path === "port") &&
              mentionsOf(path, expressionsIn(story.source)) === uses &&
              Reflect.set(own, path, value),
            keepInert(text) {
              own[`line_${Buffer.from(text).toString("hex")}`] = text;
              return `line_${Buffer.from(text).toString("hex")}`;
            },
          },
        ),
      );
      if (source instanceof CannotEdit)
        refusals.push(`${source.message} ${JSON.stringify([story.source, before, found])}`);
      else {
        story.source = source;
        story.own[at] = own;
        expected[at]?.splice(index, 1, found);
      }
    }
  }
  const now = await rendered();
  const wrong = cases.flatMap(({ source, own, trimming }, index) =>
    hosts.flatMap((host, at) =>
      now[at]?.[index] === expected[at]?.[index]
        ? []
        : { host, source, trimming, own: own[at], is: now[at]?.[index], expected: expected[at]?.[index] },
    ),
  );
  expect(wrong.map((each) => JSON.stringify(each))).toEqual([]);
  expect(refusals.length, refusals.join("\n")).toBeLessThan(cases.length / 5);
});
