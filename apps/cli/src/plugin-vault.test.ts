import { expect, test } from "vitest";
import { sharedServer } from "./testing/project.ts";
import { recordingWorkspace } from "./testing/recording-workspace.ts";

const connect = sharedServer();

/** Encrypts every file that ends in `.plain`, and each `VAULT<text>` in the others, in one process. */
const ENCRYPT = `
import pathlib, re
from ansible.parsing.vault import VaultLib, VaultSecret
vault = VaultLib([("default", VaultSecret(b"open sesame"))])
inline = lambda found: '!vault "' + vault.encrypt(found[1]).decode().replace("\\n", "\\\\n") + '"'
for path in list(pathlib.Path().rglob("*.plain")):
    path.with_suffix("").write_bytes(vault.encrypt(path.read_bytes()))
    path.unlink()
for path in pathlib.Path().rglob("*.yml"):
    if "VAULT<" in path.read_text(): path.write_text(re.sub("VAULT<(.*?)>", inline, path.read_text()))
`;

const SITE = `
- hosts: all
  vars: {of_play: VAULT<Pl4nted-play>}
  vars_files: [from-file.yml, inline-file.yml]
  roles: [app]
  tasks:
    - {name: Before it is loaded, command: "cat {{ root }}/old", changed_when: false, check_mode: false}
    - {name: Load, include_vars: late.yml}
    - {name: Load inline, include_vars: late-inline.yml}
    - name: Render
      copy:
        dest: "{{ root }}/app.conf"
        content: "workers 4\\nport {{ number }}\\nuser {{ account }}\\njoin {{ of_group.nested[0] }} now\\n"
    - {name: Copy, copy: {src: whole.conf, dest: "{{ root }}/whole.conf"}}
    - {name: Words, command: "echo {{ phrase }}", changed_when: false, check_mode: false}
    - {name: Read, slurp: {src: "{{ root }}/app.conf"}, when: not ansible_check_mode}
    - name: Show {{ of_play }}
      debug:
        msg: "{{ [of_host, of_extra, of_file, of_inline, of_role, of_inventory, of_late, pin] | join(' ') }}
          {{ odd | to_json }} {{ odd | urlencode }} {{ odd | quote }} {{ odd | b64encode }} {{ lookup('file', 'looked-up') }}"
    - {name: Hidden, debug: {msg: "{{ hidden }}"}, no_log: true}
`;

const group = (joined: string) =>
  `of_group: {nested: [${joined}]}\nnumber: 8080\naccount: postgres\npin: 48291736\nphrase: planted horse battery\n` +
  `odd: 'Pl4nted "é" it''s/&'\nunused: NeverSent-1\nhidden: NeverSent-2\n`;

test("what comes from Vault is redacted whatever it is called, and drift in it is still found", async () => {
  const workspace = recordingWorkspace(["web1"]);
  const files = {
    pass: "open sesame",
    "encrypt.py": ENCRYPT,
    "site.yml": SITE,
    "group_vars/all.yml.plain": group("Pl4nted-group"),
    "host_vars/web1.yml": "of_host: VAULT<Pl4nted-host>\nidle: VAULT<Pl4nted-idle>\nspare: VAULT<NeverSent-3>\n",
    "more.yml.plain": "all: {vars: {of_inventory: Pl4nted-inventory}}\n",
    "extra.json.plain": '{\n\t"of_extra": "Pl4nted-extra"\n}',
    "from-file.yml.plain": "of_file: Pl4nted-file\r\n",
    "inline-file.yml": "of_inline: VAULT<Pl4nted-inline>\n",
    "late.yml.plain": "of_late: Pl4nted-late\n",
    "late-inline.yml": "never_used: VAULT<Pl4nted-unused>\n",
    "roles/app/defaults/main.yml.plain": "of_role: Pl4nted-role\n",
    "looked-up.plain": "Pl4nted-lookup\n",
    "whole.conf.plain": "[main]\nPl4nted whole\n",
    "fleet/web1/whole.conf": "[main]\nPl4nted before\n",
    "fleet/web1/old": "Pl4nted-late Pl4nted-idle Pl4nted-unused\n",
  };
  for (const [name, text] of Object.entries(files)) workspace.write(name, text);
  const project = await connect(workspace);
  const python = `$(head -1 "$(command -v ansible-playbook)" | cut -c3-)`;
  async function play(...more: string[]) {
    const { status, stdout, stderr } = await workspace.shell(
      `${python} encrypt.py && rm -f run.jsonl && ansible-playbook site.yml --diff -i hosts.ini -i more.yml -e @extra.json --vault-password-file pass ${more} &&
      curl -fsS -H "Authorization: Bearer $DRIFTSIFT_TOKEN" --data-binary @run.jsonl "$DRIFTSIFT_URL/api/v1/projects/${project.name}/runs"`,
    );
    expect(status, stdout + stderr).toBe(0);
    expect(workspace.read("run.jsonl")).not.toContain("NeverSent");
    expect(JSON.parse(workspace.read("run.jsonl").trim().split("\n").at(-1) ?? "").vault).toContain("Pl4nted-play");
    const [{ id }] = await project.runs();
    const raw = JSON.stringify(await project.api(`/runs/${id}/raw`));
    // The last two are how the slurped file and `b64encode` begin.
    expect(raw.match(/.{0,40}(?:Pl4nted|planted|horse|48291736|d29ya2Vy|UGw0bnRl).{0,20}/g)).toBeNull();
    return { raw, changes: (await project.api(`/runs/${id}/changes`)).items };
  }

  expect((await play()).raw).toMatch(/workers 4\\nport 8080\\nuser postgres\\njoin \[redacted:\w+\] now/);

  workspace.write("fleet/web1/app.conf", workspace.read("fleet/web1/app.conf").replace("group", "by-hand"));
  expect((await play()).changes).toMatchObject([
    {
      task: "Render",
      verdict: "drift",
      reason: expect.stringMatching(/`join \[redacted:\w+\] now` became `join \[red/),
    },
  ]);

  workspace.write("group_vars/all.yml.plain", group("Pl4nted-rotated"));
  expect((await play("--check")).changes).toMatchObject([{ task: "Render", verdict: "intended" }]);
  // Three runs of Ansible.
}, 180_000);
