import { expect, test } from "vitest";
import { adopting, handEdit, textDiff } from "../testing/adopting.ts";

const [TEMPLATE, DEFAULTS, TASKS] = ["templates/app.j2", "defaults/main.yml", "tasks/main.yml"].map(
  (file) => `roles/app/${file}`,
) as [string, string, string];
const role = { [TEMPLATE]: "port {{ port }}\n", [DEFAULTS]: "port: 80\n" };
const port = (value: string, host = "web1") => handEdit(textDiff("port 80\n", `port ${value}\n`), { host });
const inBranch = (condition: string) => `{% if ${condition} %}\nport 81\n{% else %}\nport {{ port }}\n{% endif %}\n`;
const forWeb1 = { [TEMPLATE]: inBranch("inventory_hostname == 'web1'") };

test.each<[string, Record<string, string>, Record<string, string>]>([
  ["beside the playbook, with no inventory", {}, { "host_vars/web1.yml": "port: 81\n" }],
  ["beside the inventory", { "inv/hosts": "[web]\nweb[1:3]\n" }, { "inv/host_vars/web1.yml": "port: 81\n" }],
  ["whatever other file has its name", { "notes/retired": "web1\n" }, { "host_vars/web1.yml": "port: 81\n" }],
  ["above a group's value", { "group_vars/web.yml": "port: 80\n" }, { "host_vars/web1.yml": "port: 81\n" }],
  [
    "in the host's file",
    { "host_vars/web1": "# mine\r\na: 1\r\n" },
    { "host_vars/web1": "# mine\r\na: 1\r\nport: 81\r\n" },
  ],
  ["in the host's JSON", { "host_vars/web1.json": '{"a": 1}\n' }, { "host_vars/web1.json": '{"a":1,"port":81}\n' }],
  [
    "in the last file of the host's folder that has it",
    { "host_vars/web1/a.yml": "port: 1\n", "host_vars/web1/b.yml": "port: 80\n", "host_vars/web1/main.yml": "a: 1\n" },
    { "host_vars/web1/b.yml": "port: 81\n" },
  ],
  [
    "beside the host's vault",
    { "host_vars/web1/vault.yml": "$ANSIBLE_VAULT;1.1\n" },
    { "host_vars/web1/vars.yml": "port: 81\n" },
  ],
  [
    "in the playbook's host_vars, which beat the inventory's",
    { "inv/hosts": "web1\n", "inv/host_vars/web1.yml": "port: 1\n", "host_vars/web1.yml": "port: 80\n" },
    { "host_vars/web1.yml": "port: 81\n" },
  ],
  ["on its line of an INI inventory", { hosts: "web1 port=80 # edge\n" }, { hosts: "web1 port=81 # edge\n" }],
  [
    "in a YAML inventory",
    { "hosts.yml": "all:\n  hosts:\n    web1: {port: 80}\n" },
    { "hosts.yml": "all:\n  hosts:\n    web1: {port: 81}\n" },
  ],
  [
    "through the role's vars",
    { "roles/app/vars/main.yml": "port: 80\n" },
    {
      "roles/app/vars/main.yml": 'port: "{{ port_override | default(80) }}"\n',
      "host_vars/web1.yml": "port_override: 81\n",
    },
  ],
  [
    "in the variable that the play's passes on",
    {
      "site.yml": "- hosts: all\n  vars: {port: '{{ web_port }}'}\n  roles: [app]\n",
      "group_vars/all.yml": "web_port: 80\n",
    },
    { "host_vars/web1.yml": "web_port: 81\n" },
  ],
  [
    "whatever another playbook's play says",
    { "other.yml": "- hosts: db\n  vars: {port: 1}\n" },
    { "host_vars/web1.yml": "port: 81\n" },
  ],
  ["for an installed role", { "roles/app/meta/.galaxy_install_info": "" }, { "host_vars/web1.yml": "port: 81\n" }],
  [
    "though a test asks whether it is set",
    { [TEMPLATE]: "{% if port is defined and port %}\nport {{ port }}\n{% endif %}\n" },
    { "host_vars/web1.yml": "port: 81\n" },
  ],
  [
    "ahead of a fact that only fills the gap",
    { [DEFAULTS]: "", "roles/app/tasks/os.yml": "- {set_fact: {port: '{{ __port }}'}, when: port is not defined}\n" },
    { "host_vars/web1.yml": "port: 81\n" },
  ],
  ["nowhere, if another host reads it", { "roles/lb/templates/lb.j2": "{{ hostvars[name]['port'] }}" }, forWeb1],
  ["nowhere, if a condition reads it", { "other.yml": "- hosts: all\n  tasks: [{ping: , when: port > 1}]\n" }, forWeb1],
  ["nowhere, if the host's file is encrypted", { "host_vars/web1.yml": "$ANSIBLE_VAULT;1.1\n" }, forWeb1],
])("a variable is set %s", (_, files, changed) => {
  expect(adopting({ ...role, ...files }, [port("81")]).files).toEqual(changed);
});

test("an extra variable would win, so the template gets a branch", () => {
  expect(adopting(role, [port("81")], { extraVariables: ["port"] }).files).toEqual(forWeb1);
});

test.each([
  ["yes", '"yes"'],
  ["010", '"010"'],
  ["1.10", '"1.10"'],
  ["True", "true"],
  ["{{7*7}}", '!unsafe "{{7*7}}"'],
])("the value %s is written as %s", (value, written) => {
  expect(adopting(role, [port(value)]).files).toEqual({ "host_vars/web1.yml": `port: ${written}\n` });
});

test("a host of the same name in another inventory keeps its state", () => {
  const apart = { ...role, "staging/hosts": "web1\n", "live/hosts": "web1\n" };
  const edited = { "live/host_vars/web1.yml": "port: 81\n" };
  expect(adopting(apart, [port("81")], { inventory: ["live"] }).files).toEqual(edited);
  expect(adopting(apart, [port("81")], { inventory: null, environment: "live" }).files).toEqual(edited);
  expect(adopting(apart, [port("81")], { inventory: null })).toMatchObject({
    files: {},
    notes: expect.stringContaining("--inventory"),
  });
  expect(
    adopting({ ...role, "staging.ini": "web1\n", "live.ini": "web1\n" }, [port("81")], { inventory: ["live.ini"] })
      .files,
  ).toEqual({
    [TEMPLATE]: inBranch("inventory_hostname == 'web1' and inventory_file.endswith('/live.ini')"),
  });
});

test("hosts with one edit share a branch, a name cannot leave its quotes, and adopting again changes nothing", () => {
  const edits = [port("81"), port("82", "o'%}x"), port("81", "web3")];
  const { files } = adopting({ [TEMPLATE]: "port 80\r\n" }, edits);
  const branches = [
    ...["{% if inventory_hostname in ['web1', 'web3'] %}", "port 81"],
    ...["{% elif inventory_hostname == 'o\\x27\\x25\\x7dx' %}", "port 82", "{% else %}", "port 80", "{% endif %}", ""],
  ];
  expect(files).toEqual({ [TEMPLATE]: branches.join("\r\n") });
  expect(adopting(files, edits)).toMatchObject({ files: {}, outcomes: ["agrees", "agrees", "agrees"] });
});

test("a template that gives CRLF only because it has no Jinja goes on giving it", () => {
  const { files } = adopting({ [TEMPLATE]: "a\r\nb\r\n" }, [handEdit(textDiff("a\r\nb\r\n", "b\r\n"))]);
  expect(files[TEMPLATE]).toBe(
    "#jinja2:newline_sequence:'\\r\\n'\r\n{% if inventory_hostname != 'web1' %}\r\na\r\n{% endif %}\r\nb\r\n",
  );
});

test("for all hosts, the definition or the line itself is edited, and what differs by host stays a variable", () => {
  const files = { ...role, [TEMPLATE]: "port {{ port }}\nname {{ inventory_hostname }} old\n" };
  const edit = handEdit(textDiff("port 80\nname web1 old\n", "port 81\nname web1 new\n"));
  expect(adopting(files, [edit], { everywhere: true }).files).toEqual({
    [DEFAULTS]: "port: 81\n",
    [TEMPLATE]: "port {{ port }}\nname {{ inventory_hostname }} new\n",
  });
});

test("a time stamp, and a line that git has changed meanwhile, are not taken from the host", () => {
  const marks = { noise: { before: [1], after: [1] }, edit: { before: [2], after: [] } };
  const edit = handEdit({ ...textDiff("# 2\nport 80\nlog new\n", "# 1\nport 81\nlog old\n"), ...marks });
  const { files } = adopting({ ...role, [TEMPLATE]: "# {{ now() }}\nport {{ port }}\nlog new\n" }, [edit]);
  expect(files).toEqual({ "host_vars/web1.yml": "port: 81\n" });
});

const SECRET = "[redacted:0123456789ab]";

test("a secret beside the edit stays what it is in git", () => {
  const edit = handEdit(textDiff(`key ${SECRET} ttl 1\n`, `key ${SECRET} ttl 2\n`));
  expect(adopting({ [TEMPLATE]: "key {{ key }} ttl 1\n" }, [edit]).files[TEMPLATE]).toContain(
    "%}\nkey {{ key }} ttl 2\n{% else",
  );
  const whole = adopting({ [TEMPLATE]: "{{ line }}\n", [DEFAULTS]: "line: key hunter2 ttl 1\n" }, [edit]);
  expect(whole).toMatchObject({ files: {}, outcomes: ["left"] });
  const copied = {
    [TASKS]: "- name: Configure\n  copy: src=app dest=/etc/\n",
    "roles/app/files/app": "key hunter2\nttl 1\n",
  };
  const below = handEdit(textDiff(`key ${SECRET}\nttl 1\n`, `key ${SECRET}\nttl 2\n`));
  expect(adopting(copied, [below, { ...below, host: "web2" }], { module: "copy" }).files).toEqual({
    [TASKS]:
      "- name: Configure\n  copy: src={% if inventory_hostname in ['web1', 'web2'] %}hosts/web1/app{% else %}app{% endif %} dest=/etc/\n",
    "roles/app/files/hosts/web1/app": "key hunter2\nttl 2\n",
  });
});

test.each<[string, Record<string, string>, ReturnType<typeof handEdit>, string, object?]>([
  ["a redacted value", {}, port(SECRET), "redacted"],
  ["a removed file", {}, handEdit(textDiff("port 80\n", "")), "removed or emptied"],
  ["a template that has changed since", { [TEMPLATE]: "listen 80\n" }, port("81"), "no longer gives"],
  [
    "a line of an installed role",
    { [TEMPLATE]: "port 80\n", "roles/app/meta/.galaxy_install_info": "" },
    port("81"),
    "never edited",
  ],
  ["Jinja for all hosts", { [TEMPLATE]: "port 80\n" }, port("{{ 1 }}"), "looks like Jinja", { everywhere: true }],
  ["a host that calls itself localhost", {}, port("81"), "--all-hosts", { localhost: "web1" }],
  [
    "a variable's edit beside one that cannot be",
    {},
    handEdit(textDiff("port 80\n", "port 81\nx\r\n")),
    "carriage return",
  ],
])("%s is left, with the reason", (_, files, edit, reason, circumstances) => {
  expect(adopting({ ...role, ...files }, [edit], circumstances)).toEqual({
    files: {},
    outcomes: ["left"],
    notes: expect.stringContaining(reason),
  });
});

const ifWeb1 = (own: string, rest: string, guard = "") =>
  `{% if inventory_hostname == 'web1'${guard} %}${own}{% else %}${rest}{% endif %}`;
const field = (name: string, before: string, after: string, data = {}) =>
  handEdit({ kind: "fields", path: "/etc/app", fields: [{ name, before, after }] }, { data });
const looped = {
  loop: {
    variable: "item",
    items: [
      { key: "a", value: 1 },
      { key: "b", value: 1 },
    ],
    index: 1,
  },
};

test.each<[string, ReturnType<typeof handEdit>, string]>([
  [
    "file: {path: /etc/app, mode: 0644}",
    field("mode", "0600", "0644"),
    `file: {path: /etc/app, mode: "${ifWeb1("0600", "0644")}"}`,
  ],
  [
    "file: path=/etc/app owner=root",
    field("owner", "1", "0", { uid: 1, owner: "daemon" }),
    `file: path=/etc/app owner=${ifWeb1("daemon", "root")}`,
  ],
  [
    "lineinfile: {path: /etc/app, line: a=1}",
    handEdit(textDiff("a=2\na=1\n", "a=2\n")),
    `lineinfile: {path: /etc/app, line: "${ifWeb1("a=2", "a=1")}"}`,
  ],
  [
    "lineinfile: {path: /etc/app, line: a=1}",
    handEdit(textDiff("b=2\na=1\n", "b=2")),
    `lineinfile: {path: /etc/app, line: a=1, state: "${ifWeb1("absent", "present")}"}`,
  ],
  [
    `lineinfile: {path: /etc/app, line: "{{ item.key }}={{ item.value }}"}\n  loop: "{{ all }}"`,
    handEdit(textDiff("b=1\n", "b=2\n"), looped),
    `lineinfile: {path: /etc/app, line: "${ifWeb1("{{ item.key }}=2", "{{ item.key }}={{ item.value }}", " and item.key == 'b'")}"}\n  loop: "{{ all }}"`,
  ],
  [
    "copy:\n    content: |\n      a\n    dest: /etc/app",
    handEdit(textDiff("a\n", "a\nb\n")),
    "copy:\n    content: |\n      a\n      {% if inventory_hostname == 'web1' %}\n      b\n      {% endif %}\n    dest: /etc/app",
  ],
  [
    'copy:\n    content: |\n      {\n        "a": 1\n      }',
    handEdit(textDiff('{\n  "a": 1\n}\n', '{\n  "a": 2\n}\n')),
    [
      ...["copy:\n    content: |", "{% set adopted %}text:", "{", "{% if inventory_hostname == 'web1' %}", '  "a": 2'],
      ...["{% else %}", '  "a": 1', "{% endif %}", "}", "{% endset %}{{ adopted[6:] | string }}"],
    ].join("\n      "),
  ],
])("an argument gets a branch in %s", (task, edit, edited) => {
  const { files } = adopting({ [TASKS]: `- name: Configure\n  ${task}\n` }, [edit], { module: task.split(":")[0] });
  expect(files).toEqual({ [TASKS]: `- name: Configure\n  ${edited}\n` });
});

test("a mode that YAML read as a number is still that mode for the other hosts", () => {
  const files = {
    [TASKS]: `- name: Configure\n  file: {path: /etc/app, mode: "{{ app_mode }}"}\n`,
    "roles/app/vars/main.yml": "app_mode: 0644\n",
  };
  expect(adopting(files, [field("mode", "0600", "0644")], { module: "file" }).files[TASKS]).toContain(
    ifWeb1("0600", "{{ '0%o' | format(app_mode) if app_mode is number else app_mode }}"),
  );
});
