import { describe, expect, test } from "vitest";
import { type Edit, spliced } from "./edit.ts";
import { type Task, tasksIn } from "./task.ts";
import { YamlFile } from "./yaml-file.ts";
import { Unsafe } from "./yaml-scalar.ts";
import { YamlValue } from "./yaml-value.ts";

const edited = (text: string, edit: (task: Task) => Edit[], index = -1) =>
  spliced(text, edit(tasksIn(new YamlFile("tasks.yml", text)).at(index) as Task));

describe("arguments are set in the style that the task has", () => {
  test.each([
    [
      "- file:\n    mode: '0600' # why\n\n  # next\n  tags: a\n",
      "- file:\n    mode: '0644' # why\n    owner: app\n\n  # next\n  tags: a\n",
    ],
    ["\uFEFF- file:\r\n    mode: 0600", '\uFEFF- file:\r\n    mode: "0644"\r\n    owner: app'],
    ["- { file: { mode: x, }, tags: a }", '- { file: { mode: "0644", owner: app, }, tags: a }'],
    [
      '- file: path={{ a | d("b c") }} mode="0600" # why',
      '- file: path={{ a | d("b c") }} mode="0644" owner=app # why',
    ],
    [
      "- file: >\n    path=/a\n    mode=0600\n  tags: a\n",
      "- file: >\n    path=/a\n    mode=0644 owner=app\n  tags: a\n",
    ],
    ["- file: path=/a\n        mode=0600\n", "- file: path=/a\n        mode=0644 owner=app\n"],
    ["- local_action: 'file path=''/a b'' mode=1'", "- local_action: 'file path=''/a b'' mode=0644 owner=app'"],
    ["- action:\n    module: file\n    mode:\n", '- action:\n    module: file\n    mode: "0644"\n    owner: app\n'],
    ["- file: path=/a\n  args:\n    mode: x\n", '- file: path=/a\n  args:\n    mode: "0644"\n    owner: app\n'],
    ['- file: "{{ all }}"\n  tags: a', '- file: "{{ all }}"\n  args:\n    mode: "0644"\n    owner: app\n  tags: a'],
    ["- file: &f { mode: x }\n- file: *f\n", '- file: &f { mode: x }\n- file: { <<: *f, owner: app, mode: "0644" }\n'],
    [
      "- file: &f { mode: x }\n- file:\n    <<: *f\n",
      '- file: &f { mode: x }\n- file:\n    <<: *f\n    owner: app\n    mode: "0644"\n',
    ],
  ])("%j", (before, after) => {
    expect(edited(before, (task) => task.setArguments({ mode: "0644", owner: "app" }))).toBe(after);
  });
});

test("what an anchor shares with another task is not edited", () => {
  const text = "- file: &f\n    mode: x\n- file: *f\n";
  expect(() => edited(text, (task) => task.setArguments({ mode: "y" }), 0)).toThrow(/anchor/);
  expect(edited(text, (task) => task.setArguments({ owner: "y" }), 0)).toBe(
    '- file: &f\n    mode: x\n  args:\n    owner: "y"\n- file: *f\n',
  );
  const merged = "- &t\n  command: ls\n- <<: *t\n  command: rm x\n";
  expect(() => edited(merged, (task) => task.setKeywords({ changed_when: false }), 0)).toThrow(/what else/);
});

test("a keyword goes behind a block of text, and a command keeps its own key=value words", () => {
  const text = "- hosts: all\n  tasks:\n  - block:\n    - shell: |\n        A=1 ls chdir=/tmp\n\n    # last\n";
  expect(edited(text, (task) => task.setKeywords({ changed_when: false }))).toBe(
    text.replace("/tmp\n", "/tmp\n      changed_when: false\n"),
  );
  const [task] = tasksIn(new YamlFile("site.yml", text));
  expect([task?.freeForm?.value, task?.argument("chdir")?.value, task?.line]).toEqual(["A=1 ls", "/tmp", 4]);
});

test.each([
  ['a: "x\\t\\"{{ b }}\\"\n  y"', 'a: "x\\t\\"{{ b | f(\'c\') }}\\"\n  y"'],
  ["a: 'it''s {{ b }}'", "a: 'it''s {{ b | f(''c'') }}'"],
  ["a: >-\r\n  one\r\n  {{ b\r\n  }}\r\n", "a: >-\r\n  one\r\n  {{ b | f('c')\r\n  }}\r\n"],
  ["a: |\n  one\n\n    {{ b }}\n", "a: |\n  one\n\n    {{ b | f('c') }}\n"],
])("a string is edited in place: %j", (before, after) => {
  const text = YamlValue.rootOf(new YamlFile("vars.yml", before)).get("a")?.text;
  const at = (text?.value.indexOf("b") ?? 0) + 1;
  expect(spliced(before, text?.edit([{ from: at, to: at, text: " | f('c')" }]) ?? [])).toBe(after);
});

test.each<[string, (root: YamlValue) => Edit[] | undefined, string]>([
  ["", (root) => root.put({ a: new Unsafe("{{ x }}") }), 'a: !unsafe "{{ x }}"\n'],
  ["---\n# none", (root) => root.put({ a: { b: 1 } }), "---\n# none\na:\n  b: 1\n"],
  ["a:\n- 1\nb: 2\n", (root) => root.get("a")?.append("x"), "a:\n- 1\n- x\nb: 2\n"],
  ["a:\n- 1\nb: 2\n", (root) => root.get("a")?.set([3]), "a:\n [3]\nb: 2\n"],
  ["a: 1 # one\nb: 2 # two\nc: 3\n", (root) => root.remove("b"), "a: 1 # one\nc: 3\n"],
  [
    "n: y\nb: no\n",
    (root) => root.get("n")?.set(`${root.get("n")?.value} ${root.get("b")?.value}`),
    "n: y false\nb: no\n",
  ],
  ["a: |\n  1\n  2\n  3\n", (root) => root.get("a")?.text?.edit([{ from: 2, to: 4, text: "" }]), "a: |\n  1\n  3\n"],
  ["a: b\n", (root) => root.get("a")?.text?.edit([{ from: 1, to: 1, text: ": c" }]), 'a: "b: c"\n'],
])("a file of variables is edited: %j", (before, edit, after) => {
  expect(spliced(before, edit(YamlValue.rootOf(new YamlFile("vars.yml", before))) ?? [])).toBe(after);
});
