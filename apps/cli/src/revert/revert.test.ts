import { type OutlineTask, planRevert } from "@driftsift/contract";
import { expect, test } from "vitest";
import { Inventories } from "../adopt/inventory.ts";
import { outlineOf } from "../testing/adopting.ts";
import { scratchCheckout } from "../testing/scratch-checkout.ts";
import { withCheckout } from "./from-checkout.ts";

const changes = [{ verdict: "intended", hosts: ["web1"] }] as const;
const found = (more: Partial<OutlineTask>) => ({
  name: "Configure",
  isFinding: true,
  changes: [{ verdict: "drift", hosts: ["web1"] }],
  ...more,
});

test.each<[string, Partial<OutlineTask>[], string[]]>([
  [
    "the tag that brings the fewest changes",
    [{ tags: ["b"] }, { tags: ["b"] }, { tags: ["a"], changes }, found({ tags: ["a", "b"] })],
    ["b"],
  ],
  ["no tag for a task that has none", [{ tags: ["a"] }, found({})], []],
  ["no tag that cannot be named", [found({ tags: ["a,b", "{{ x }}", "all"] })], []],
  [
    "the tag of the include around it",
    [{ name: "Include", tags: ["web"] }, found({ tags: ["a"], includedBy: "Include" })],
    ["a", "web"],
  ],
  [
    "what runs an include that has none",
    [{ name: "Include" }, found({ tags: ["a"], includedBy: "Include" })],
    ["a", "untagged"],
  ],
  [
    "the tag of a result that it reads",
    [{ tags: ["look"], registers: "seen" }, found({ tags: ["a"], reads: ["seen"] })],
    ["a", "look"],
  ],
  [
    "the tag of facts that a template may read",
    [{ tags: ["os"], facts: ["x"] }, found({ tags: ["a"], readsMore: true })],
    ["a", "os"],
  ],
  [
    "none for facts that are always gathered",
    [{ tags: ["always"], facts: ["x"] }, found({ tags: ["a"], readsMore: true })],
    ["a"],
  ],
])("a revert takes %s", (_, tasks, tags) => {
  expect(planRevert(outlineOf(tasks.map((task, index) => ({ name: `Task ${index}`, ...task })))).tags).toEqual(tags);
});

test("it names only what its own hosts and tags would change and set off", () => {
  const plan = planRevert(
    outlineOf([
      found({ tags: ["a"] }),
      { name: "Roll out", tags: ["a"], changes },
      { name: "Elsewhere", tags: ["a"], changes: [{ verdict: "drift", hosts: ["web2"] }] },
      { name: "Migrate", tags: ["a"], blind: true },
      { name: "Other", tags: ["b"], changes },
      { name: "Restart", handler: true, notifiedBy: ["Configure"] },
      { name: "Reload", handler: true, notifiedBy: ["Other"] },
    ]),
  );
  expect(plan).toMatchObject({
    alsoChanges: [{ task: "Roll out" }],
    alsoRuns: [{ task: "Migrate" }],
    handlers: [{ task: "Restart" }],
  });
});

test("it says where to start Ansible, and how to record the run unless the user's command does", () => {
  const outline = outlineOf([found({})]);
  const { command, notes } = planRevert(outline, { folder: "my plays" });
  expect(command).toBe("cd 'my plays' && ansible-playbook site.yml --diff --limit web1");
  expect(notes.at(-1)).toContain("`driftsift run --project infra --environment default --playbook site.yml --`");
  const start = ["driftsift", "run", "--", "ansible-playbook", "site.yml"];
  expect(planRevert(outline, { start }).notes.join()).not.toContain("To record");
});

test("it warns of each task in the run that reads the list of hosts which the limit shortens", () => {
  const peers = (tag) => ({ name: `Peers ${tag}`, tags: [tag], reads: ["ansible_play_hosts"] });
  const { notes } = planRevert(outlineOf([peers("a"), peers("b"), found({ tags: ["a"] })]));
  expect(notes.filter((note) => note.includes("`--limit` shortens"))).toEqual([expect.stringContaining("Peers a")]);
});

test("names mean themselves, to the shell and to Ansible", () => {
  const outline = outlineOf([found({ tags: ["-it's $(x)"] })], {
    hosts: ["web1", "!a*,b"],
    inventory: ["my hosts"],
    playbook: "a;b.yml",
  });
  expect(planRevert(outline).command).toBe(
    String.raw`ansible-playbook -i 'my hosts' 'a;b.yml' --diff --limit 'web1,~^\x21a\x2a\x2cb$' '--tags=-it'\''s $(x)' --skip-tags never`,
  );
  expect(planRevert({ ...outline, hosts: [] }).command).toBeNull();
});

test("without the plugin, the checkout gives the inventory, the tags, the handlers and what a template reads", () => {
  const checkout = scratchCheckout({
    "inv/hosts": "web1\n",
    "site.yml": "- hosts: all\n  roles: [{role: app, tags: app}]\n",
    "roles/app/tasks/main.yml": [
      "- {name: Unrelated, set_fact: {other: 1}, tags: other}",
      "- {name: Needed, set_fact: {cores: 2}, tags: facts}",
      "- {name: Include, include_tasks: conf.yml, tags: include}",
    ].join("\n"),
    "roles/app/tasks/conf.yml":
      "- {name: Configure, template: src=app.j2 dest=/etc/app, tags: conf, notify: Restart}\n",
    "roles/app/defaults/main.yml": "workers: '{{ cores }}'\n",
    "roles/app/templates/app.j2": "workers {{ workers }}\n",
  });
  const at = (place: string) => ({ path: `/ci/roles/app/tasks/${place}`, tags: null });
  const outline = outlineOf(
    [
      { name: "Unrelated", module: "set_fact", facts: ["other"], ...at("main.yml:1") },
      { name: "Needed", module: "set_fact", facts: ["cores"], ...at("main.yml:2") },
      { name: "Include", module: "include_tasks", ...at("main.yml:3") },
      found({ readsMore: true, ...at("conf.yml:1") }),
    ],
    { inventory: null },
  );
  expect(planRevert(outline).command).toBe("ansible-playbook site.yml --diff --limit web1");
  const plan = planRevert(withCheckout(checkout, outline, new Inventories(checkout, outline, "default", [])));
  expect(plan.command).toBe(
    "ansible-playbook -i inv/hosts site.yml --diff --limit web1 --tags conf,include,facts --skip-tags never",
  );
  expect(plan.handlers).toMatchObject([{ task: "Restart", hosts: ["web1"] }]);
});
