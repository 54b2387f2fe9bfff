import { expect, test } from "vitest";
import { fixing } from "../testing/fixing.ts";

const template = (text: string, variables = "", [before, after]: string[] = []) =>
  fixing("volatile-content", {
    tasks: "- name: T\n  template: src=a.j2 dest=/a\n",
    files: {
      "roles/app/templates/a.j2": text,
      "roles/app/templates/head.j2": "# Head, {{ now() }}\n",
      "group_vars/all.yml": variables,
    },
    answer: before ? { diff: [{ before, after }] } : {},
  });

test.each([
  ["# Made on {{ ansible_date_time.date }} at {{ ansible_facts['date_time'].time }} UTC by us", "# Made by us"],
  ["<!--\n  Built: {{ '%F %T' | strftime }}\n-->", "Built"],
  ["<!-- {{ template_run_date }} -->", "<!-- -->"],
  ["port = 1 # set ({{ lookup('pipe', 'date +%s') }})", "port = 1 # set"],
  ["{{ ('Made ' ~ now(utc=true).isoformat()) | comment }}", "{{ ('Made ') | comment }}"],
  ["{% set at = now() %}\n// Made {{ at }}", "// Made"],
  ["{% include 'head.j2' %}", "# Head"],
])("the time goes from the comment in %j", (text, line) => {
  expect(template(text).added).toEqual([line]);
});

test.each([
  "serial = {{ ansible_date_time.epoch }}",
  "#!/bin/run {{ now() }}",
  "include /etc/*\nat {{ now() }}",
  "--since={{ now() }}",
])("the time in %j is for a person", (text) => {
  expect(template(text)).toMatchObject({ changes: [], choice: expect.stringContaining("not only in a comment") });
});

test("a time is followed through variables, and taken out where the least is lost", () => {
  expect(template("# At {{ at }}", 'at: "{{ now() }}"').added).toEqual(["# At"]);
  expect(template("# {{ head }}", 'head: "Ours, made on {{ at }}" # why\nat: "{{ now() }}"').added).toEqual([
    'head: "Ours, made" # why',
  ]);
  expect(template("# {{ head }}\nmotd {{ head }}", 'head: "Ours, {{ now() }}"').changes).toEqual([]);
});

test("a time that a command gave is one too, and a line keeps the words by which its task finds it", () => {
  const tasks = `- { name: Ask, command: date, register: asked }\n- name: T\n  lineinfile: path=/a regexp='^#Run at ' line='#Run at {{ asked.stdout }}'`;
  expect(fixing("volatile-content", { tasks, others: { Ask: { cmd: ["date"] } } }).added).toEqual([
    "lineinfile: path=/a regexp='^#Run at ' line='#Run at '",
  ]);
  expect(
    fixing("volatile-content", { tasks: '- name: T\n  copy: dest=/a content="# Ours\\nat={{ now() }}"' }).changes,
  ).toEqual([]);
});

test("each draw gets a seed of its own, and only what the task reaches", () => {
  const variables = "app:\n  minute: '{{ 60 | random }}'\n  other: '{{ 9 | random }}'\n";
  expect(
    template("{{ app.minute }}\n{% for a in b %}w {{ 9 | random(1) }} {{ 9 | random(seed=a) }}{% endfor %}", variables)
      .added,
  ).toEqual([
    "minute: '{{ 60 | random(seed=inventory_hostname ~ ''minute-2'') }}'",
    "{% for a in b %}w {{ 9 | random(1, seed=inventory_hostname ~ 'w-2' ~ loop.index) }} {{ 9 | random(seed=a) }}{% endfor %}",
  ]);
  expect(template("{% raw %}{{ 9 | random }}{% endraw %}{# {{ 9 | random }} #}").changes).toEqual([]);
});

test.each([
  ["api_token = {{ 99999 | random }}", ""],
  ["password {{ drawn }}", 'drawn: "{{ 99999 | random }}"'],
  ["id {{ lookup('password', '/dev/null length=9') }}", ""],
])("a secret is never seeded: %j", (text, variables) => {
  expect(template(text, variables)).toMatchObject({ changes: [], choice: expect.stringContaining("secret") });
});

test("a salt has the length that its scheme takes, and one that is given stays", () => {
  expect(template("{{ a | password_hash('bcrypt') }}").added[0]).toContain("hash('sha256'))[:21] ~ 'e')");
  expect(template("{{ a | password_hash('sha512', b) }}").changes).toEqual([]);
});

test("accounts that share a line get a salt each, which says nothing of the password", () => {
  const account = (name: string) =>
    fixing("unsalted-hash", {
      tasks: `- name: T\n  user:\n    name: "${name}"\n    password: "{{ item.secret | password_hash }}"\n  loop: "{{ staff }}"\n`,
    }).added[0];
  expect(account("{{ item.login }}")).toContain("((inventory_hostname ~ 'password-4' ~ item.login) | hash");
  expect(account("ftp-{{ item.login | lower }}")).toContain("'password-4' ~ (item.login | lower)) | hash");
  const lines = "{% for one in staff %}\n{{ one.login }}:{{ one.secret | password_hash }}\n{% endfor %}";
  expect(template(lines).added[0]).toContain("~ loop.index) | hash");
});

test("an item is followed to the list over which an include loops", () => {
  const tasks = `- { name: Each, include_tasks: one.yml, loop: "{{ users }}", loop_control: { loop_var: user } }
- { name: T, user: "password={{ user.password }}" }`;
  const files = { "group_vars/all.yml": 'users:\n  - password: "{{ a | password_hash }}"' };
  expect(fixing("unsalted-hash", { tasks, files }).added).toEqual([expect.stringContaining("password_hash(salt=")]);
});

test("only the list whose order moved is sorted", () => {
  const text = "a {{ x | union(y) | join(',') }}\nb {{ x | union(z) | join(',') }}\n";
  expect(template(text, "", ["a 1,2\nb 4,3\n", "a 2,1\nb 4,3\n"]).added).toEqual([
    "a {{ x | union(y) | sort | join(',') }}",
  ]);
  const loop = "{% for n in a + b if n %}\nn {{ n }}\n{% endfor %}\n{% for m in c %}\nm {{ m }}\n{% endfor %}\n";
  expect(template(loop, "", ["n 1\nn 2\nm 1\n", "n 2\nn 1\nm 1\n"]).added).toEqual([
    "{% for n in (a + b) | sort if n %}",
  ]);
});

test("a value is spelt as the host gives it back, where it is written", () => {
  const spelt = (tasks: string, before: unknown, after: unknown, variables = "") =>
    fixing("module-mismatch", {
      tasks: `- name: T\n  ${tasks}\n`,
      files: { "group_vars/all.yml": variables },
      answer: { diff: { before, after } as never },
    }).added;
  expect(spelt('copy: { content: "a  {{ b }} \\n", dest: /a }', "a 1\n", "a  1 \n")).toEqual([
    'copy: { content: "a {{ b }}\\n", dest: /a }',
  ]);
  expect(spelt("copy: { content: a, dest: /a }", "a\n", "a")).toEqual(['copy: { content: "a\\n", dest: /a }']);
  expect(spelt("my_setting: size={{ size }}", { size: "1048576" }, { size: "1M" }, "size: 1M")).toEqual([
    'size: "1048576"',
  ]);
  expect(spelt("my_setting: value={{ fast }}", { turbo: "on" }, { turbo: "True" }, "fast: yes")).toEqual([
    'fast: "on"',
  ]);
  expect(spelt("my_setting: size=1M", { size: "2M" }, { size: "1M" })).toEqual([]);
});
