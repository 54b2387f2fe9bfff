import { placedResults, readRuns, redactionMarker, type TaskHints } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { sharedServer } from "./testing/project.ts";
import { recordingWorkspace } from "./testing/recording-workspace.ts";
import type { Workspace } from "./testing/workspace.ts";

const connect = sharedServer();

async function record(workspace: Workspace, command = "ansible-playbook site.yml") {
  const { status, stdout, stderr } = await workspace.shell(`rm -f run.jsonl && ${command}`);
  expect(status, stdout + stderr).toBe(0);
  const text = workspace.read("run.jsonl");
  const [run] = readRuns(Buffer.from(text)).runs;
  if (!run?.complete) throw new Error(`The run was not recorded whole: ${stderr}`);
  const rows = placedResults(run);
  const hints: Record<string, TaskHints | undefined> = Object.fromEntries(
    rows.map(({ task }) => [task.name, task.hints]),
  );
  return { text, run, rows, hints };
}

const each = <Name extends keyof TaskHints>(hints: Record<string, TaskHints | undefined>, name: Name) =>
  Object.fromEntries(Object.entries(hints).map(([task, own]) => [task, own?.[name]]));

const NESTED = `
- hosts: all
  vars: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1}
  roles: [{role: web, when: a == 1, tags: site}]
  tasks:
    - {name: Plain, debug: {}}
    - when: b == 1
      block:
        - {name: Import, import_tasks: imported.yml, when: c == 1}
        - {name: Break, fail: {}}
      rescue:
        - {name: Mend, debug: {}}
        - block: [{name: Mend deeper, debug: {}}]
        - {name: Include mending, include_tasks: {file: mend.yml, apply: {when: g == 1}}, when: f == 1}
        - import_role: {name: mend}
      always:
        - {name: Always, debug: {}}
`;

test.each(["linear", "free"])("a task has the conditions and the rescue around it, under %s", async (strategy) => {
  const workspace = recordingWorkspace(["web1", "web2"]);
  workspace.write("site.yml", NESTED);
  workspace.write("imported.yml", "- {name: Include, include_tasks: included.yml, when: [d == 1], loop: [1]}\n");
  workspace.write("included.yml", "- {name: Include role, include_role: {name: db}, when: e == 1}\n");
  workspace.write("mend.yml", "- {name: Included mending, debug: {}}\n");
  workspace.write("roles/web/tasks/main.yml", "- {name: Look, debug: {}, tags: [look], register: seen}\n");
  workspace.write("roles/db/tasks/main.yml", "- {name: Look, debug: {}, when: true}\n");
  workspace.write("roles/mend/tasks/main.yml", "- {name: Look, debug: {}}\n");
  const command = `ANSIBLE_STRATEGY=${strategy} ansible-playbook -i ./hosts.ini -i spare, --limit 'web*' site.yml`;
  const { hints, run, rows } = await record(workspace, command);
  expect(each(hints, "when")).toMatchObject({
    "web : Look": ["a == 1"],
    Plain: undefined,
    "db : Look": ["b == 1", "c == 1", "d == 1", "e == 1", "True"],
    "Included mending": ["b == 1", "f == 1", "g == 1"],
    Always: ["b == 1"],
  });
  expect(Object.keys(hints).filter((name) => hints[name]?.rescue)).toEqual([
    "Mend",
    "Mend deeper",
    "Include mending",
    "Included mending",
    "mend : Look",
  ]);
  expect(hints["web : Look"]).toMatchObject({ register: "seen", tags: ["look", "site"] });
  expect(Object.keys(hints).filter((name) => !hints[name]?.argumentsDigest)).toEqual([]);
  expect(run.hints).toMatchObject({
    extraVars: [],
    inventory: [expect.stringMatching(/^(\.\/)?hosts\.ini$/), "spare,"],
  });
  const includeOf = (name: string) => rows.find(({ task }) => task.id === hints[name]?.includedBy)?.task.name;
  expect(["db : Look", "Include role", "Include"].map(includeOf)).toEqual(["Include role", "Include", undefined]);
});

test("a role that is included twice has each include's conditions", async () => {
  const workspace = recordingWorkspace(["web1"]);
  workspace.write("roles/web/tasks/main.yml", "- {include_tasks: look.yml}\n");
  workspace.write("roles/web/tasks/look.yml", "- {name: Look, debug: {}}\n");
  workspace.tasks("{include_role: {name: web}, when: 1 == 1}", "{include_role: {name: web}, when: 2 == 2}");
  const { rows } = await record(workspace);
  expect(rows.map(({ task }) => task.hints?.when?.join())).toEqual([
    ...Array(3).fill("1 == 1"),
    ...Array(3).fill("2 == 2"),
  ]);
});

test("says where a role came from", async () => {
  const workspace = recordingWorkspace(["web1"]);
  const collection = "collections/ansible_collections/acme/tools/roles/packed";
  for (const folder of ["roles/own", "roles/installed", ".ansible/roles/shared", collection]) {
    workspace.write(`${folder}/tasks/main.yml`, "- {name: Look, debug: {}}\n");
  }
  workspace.write("roles/installed/meta/.galaxy_install_info", "version: 1.0.0\n");
  workspace.write("site.yml", "- {hosts: all, roles: [own, installed, shared, acme.tools.packed]}\n");
  const { hints } = await record(workspace);
  expect(Object.values(hints).map((own) => [own?.roleOrigin, own?.rolePath])).toEqual([
    ["project", workspace.path("roles/own")],
    ["galaxy", workspace.path("roles/installed")],
    ["galaxy", workspace.path(".ansible/roles/shared")],
    ["collection", workspace.path(collection)],
  ]);
});

test("records the names of variables, and no value", async () => {
  const workspace = recordingWorkspace(["web1"]);
  workspace.write("extra.yml", "from_file: Unseen1\n");
  workspace.write("included.yml", "- {name: Included, debug: {}}\n");
  workspace.tasks(
    String.raw`{name: Loop, debug: {msg: "{{ db.port | regex_replace('\\N', item) }} {% for n in range(top) %}{{ n }}{% endfor %}"}, with_items: "{{ users }}", when: false, vars: {users: []}}`,
    `{name: List, debug: {msg: "{{ lookup('env', name) | default(omit) }}"}, loop: [Unseen2, "{{ last }}"], when: false, no_log: true, vars: {last: 1}}`,
    `{name: Hidden, debug: {}, no_log: "{{ true }}", loop: "{{ ['Unseen3'] }}", when: "hostvars['web1'] not in ['Unseen4', 123456]"}`,
    `{name: Include, include_tasks: included.yml, when: "'{{ pair }}' != ''"}`,
  );
  const { hints, run, text } = await record(
    workspace,
    `ansible-playbook site.yml -e 'pair=Unseen5 other=1' -e '{"json": {"inner": "Unseen6"}}' -e @extra.yml`,
  );
  expect(run.hints.extraVars).toEqual(["from_file", "json", "other", "pair"]);
  expect(hints).toMatchObject({
    Loop: { loop: "{{ users }}", variables: ["db", "item", "top", "users"] },
    List: { variables: ["last", "name"] },
    Hidden: { loop: "{{ ['...'] }}", when: ["hostvars['web1'] not in ['...', '...']"] },
    Included: { when: ["'{{ pair }}' != ''"] },
  });
  expect(hints.List).not.toHaveProperty("loop");
  expect(text).not.toMatch(/Unseen/);
});

test("the digest follows a task's arguments, and not their spelling or the values of variables", async () => {
  const workspace = recordingWorkspace(["web1"]);
  // No password opens these, so any attempt to decrypt them would leave the digest out.
  const vault = (digits: string) => `!vault "$ANSIBLE_VAULT;1.1;AES256\\n${digits}"`;
  workspace.tasks(
    '{name: First, debug: {msg: "{{ word }}", verbosity: "0"}}',
    '{name: Respelt, ansible.builtin.debug: "verbosity=0 msg={{ word }}", tags: other}',
    '{name: Edited, debug: {msg: "{{ word }}!", verbosity: "0"}}',
    '{name: Any module, action: "{{ word }}", ignore_errors: true}',
    `{name: Vault, debug: {msg: ${vault("3031")}}, when: false}`,
    `{name: Other vault, debug: {msg: ${vault("3032")}}, when: false}`,
  );
  const digestsWith = async (word: string) =>
    each((await record(workspace, `ansible-playbook site.yml -e word=${word}`)).hints, "argumentsDigest");
  const { Respelt, ...others } = await digestsWith("debug");
  expect(Respelt).toBe(others.First);
  expect(new Set(Object.values(others).filter(Boolean)).size).toBe(5);
  expect(await digestsWith("fail")).toEqual({ Respelt, ...others });
  // Stored runs hold digests, so a new recipe would make every task look edited.
  expect([others.First, others.Vault]).toEqual([
    "ef1f2901f99a4c50a83e40bc796fdd0a5b646555c6a7990364bf4860ad0f58d1",
    "52957c9e247eec773d5772f7cf28d02da5ab22c95fec6f6b3712845b8ab32334",
  ]);
});

test("a handler is notified by the loop whose item named it", async () => {
  const workspace = recordingWorkspace(["web1"]);
  const loop = (name: string, items: string, more = "") =>
    `    - {name: ${name}, debug: {}, loop: [${items}], notify: "Restart {{ item }}", changed_when: item != 'calm', when: item != 'off'${more}}\n`;
  const handlers = ["web", "db", "calm", "off"].map((name) => `    - {name: Restart ${name}, debug: {}}\n`);
  const tasks = [loop("Mixed", "web, calm, 'off'"), loop("Unchanged", "calm"), loop("Hidden", "db", ", no_log: true")];
  workspace.write("site.yml", `- hosts: all\n  tasks:\n${tasks.join("")}  handlers:\n${handlers.join("")}`);
  const { rows, hints } = await record(workspace);
  const names = new Map(rows.map(({ task }) => [task.id, task.name]));
  const ran = rows.filter(({ task }) => task.hints?.handler);
  expect(ran.map(({ task, result }) => [task.name, result.hints?.notifiedBy?.map((id) => names.get(id))])).toEqual([
    ["Restart web", ["Mixed"]],
    ["Restart db", ["Hidden"]],
    // Ansible notifies for every item that ran, once one of them has changed.
    ["Restart calm", ["Mixed"]],
  ]);
  expect(hints.Mixed?.notify).toEqual(["Restart {{ item }}"]);
});

test("an ad-hoc command has a definition too", async () => {
  const { run, hints } = await record(
    recordingWorkspace(["web1"]),
    "ANSIBLE_LOAD_CALLBACK_PLUGINS=1 ansible all -m debug -a 'msg={{ word }}' -e word=hello",
  );
  expect([run.hints.extraVars, hints.debug?.variables]).toEqual([["word"], ["word"]]);
});

test("the server keeps a definition, with its digest keyed and its secrets removed", async () => {
  const workspace = recordingWorkspace(["web1"]);
  const project = await connect(workspace);
  workspace.tasks(`{name: Look, debug: {msg: "{{ db_password }}"}, when: "db_password != 'hunter2'", register: seen}`);
  const { hints } = await record(workspace, "ansible-playbook site.yml -e db_password=x");
  expect((await workspace.cli("upload", "run.jsonl")).status).toBe(0);
  const [{ id }] = await project.runs();
  const [stored] = readRuns(Buffer.from(JSON.stringify(await project.api(`/runs/${id}/raw`)))).runs;
  expect(stored?.hints.extraVars).toEqual(["db_password"]);
  expect(stored?.plays[0]?.tasks[0]?.hints).toEqual({
    ...hints.Look,
    when: [expect.stringMatching(`^db_password != '${redactionMarker}'$`)],
    argumentsDigest: expect.stringMatching(`^${redactionMarker}$`),
  });
});
