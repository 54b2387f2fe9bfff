import { expect, test } from "vitest";
import { fixing } from "../testing/fixing.ts";
import { withoutProof } from "./repair.ts";

const shell = (command: string, more = "", cmd = command) =>
  fixing("unguarded-command", { tasks: `- name: T\n  shell: ${JSON.stringify(command)}\n${more}`, answer: { cmd } });

test.each([
  "cat /etc/os-release | grep -c ID 2>/dev/null || true",
  "set -o pipefail; systemctl is-active nginx",
  "sh -c 'crontab -l -u app'",
  "git -C /srv/app rev-parse HEAD",
  "/opt/app/bin/app --version 2>&1 | awk '{print $2}'",
  "sed -n 's/^version=//p' /etc/app.conf",
  "find /etc -name '*.bak' -exec stat {} + | xargs -n1 echo",
  "df -P | xargs -I '{}' find '{}' -xdev -nouser | xargs",
  "sudo -u app timeout 5 id",
  "curl -fsS -o /dev/null http://localhost/health",
])("`%s` only reads", (command) => {
  expect(shell(command).added).toEqual(["changed_when: false"]);
});

test.each([
  "echo ran >> /var/log/runs",
  "cat /a >& /b",
  "echo $(rm /a)",
  "grep -q x /a || echo x | tee -a /a",
  "sed -ni p /a",
  "sed 's/a/b/w /b' /a",
  "sort -o /a /a",
  "uniq /a /b",
  "find /a -name x -delete",
  "ls /a | xargs rm",
  "awk '{print > \"/b\"}' /a",
  "ls | xargs -I {} sudo usermod -L {}",
  "find /a -exec rm {} +",
  "find /a -exec ls {} + -delete",
  "echo -i | xargs sed p /a",
  "sed -i 's/^a[^b]*/&c/' /a",
  "grep -q ^a= /a || echo a=1 >> /a",
  "./app.sh status",
  "/opt/tools/cat /a",
  "mytool get release",
  "git fetch",
  "date -s 12:00",
  "hostname web1",
  "curl -X POST http://localhost/deploy",
  "curl -sLo /a http://localhost/a",
  "mysql -e 'delete from a; select 1'",
  "psql -c 'select pg_reload_conf()'",
  "bash -c 'touch /a; cat /a'",
  "rm -f /a/*.tmp /b",
  "rm -f '/a/*'",
  "cp /dev/null /a",
  "mkdir -p '/a/$b'",
  "apt-get install -y nginx=1.22",
  "apt-get install -y nginx-",
  "systemctl enable /opt/app.service",
  "sed -i 's/^/#/' /a",
  "sed -i 's/x*/y/g' /a",
  "sed -i -E 's/a|ab/c/g' /a",
  "sed -i -E 's/a*?b/c/g' /a",
  "sed -i -e 's/^a/b/' -e 's/^c/d/' /a",
  "echo a > /a && chmod 600 /b",
  "echo a > /a && chmod 600 /a && chmod g+r /a",
  "echo a > /a && cp /a /b && chmod 600 /a",
  "update-rc.d app disable",
  "mkdir -p $HOME/a",
  "mkdir -p /a || reboot",
  "touch /srv/app/tmp/restart.txt",
  "test -f /a || make; make install",
])("`%s` is left alone", (command) => {
  expect(shell(command).changes).toEqual([]);
});

test("a reader is left alone where something waits for its change, or other hosts may run another command", () => {
  expect(shell("id", "  notify: Restart\n").choice).toMatch(/handlers/);
  expect(shell("id", "  register: who\n- debug:\n  when: who is changed\n").choice).toMatch(/another task/);
  const reused = "  register: it\n- copy: dest=/a\n  register: it\n- debug:\n  when: it is changed\n";
  expect(shell("id", reused).added).toEqual(["changed_when: false"]);
  expect(shell("{{ probe }}", "", "id").changes).toEqual([]);
});

test.each<[string, string[], string?]>([
  ["mkdir -p {{ base | quote }}/a", ["file:", 'path: "{{ base }}/a"', "state: directory"], "mkdir -p /srv/a"],
  ["chown app:www /a", ["file:", "path: /a", "owner: app", "group: www"]],
  ["chmod {{ m }} /a", ["file:", "path: /a", 'mode: "{{ m | string }}"'], "chmod 644 /a"],
  [
    "chown -R a /a",
    ['shell: "chown -c -R a /a"', "register: t_result", 'changed_when: "t_result.stdout | length > 0"'],
  ],
  ["a2dissite old.conf", ["register: t_result", `changed_when: "'already disabled' not in t_result.stdout"`]],
  ["mkdir -p log", ["file:", "path: log", "state: directory"]],
  ["service app start", ["service:", "name: app", "state: started"]],
  ["git config --system a.b true", ["community.general.git_config:", "name: a.b", 'value: "true"', "scope: system"]],
  ["ufw allow 22/tcp", ["community.general.ufw:", "rule: allow", 'port: "22"', "proto: tcp"]],
  ["ufw default reject", ["community.general.ufw:", "default: reject", "direction: incoming"]],
  ["systemctl daemon-reload", ["systemd:", "daemon_reload: true"]],
  ["update-rc.d app defaults", ["args:", 'creates: "/etc/rc?.d/[SK]??app"']],
  [
    "echo a > /a && chown app /a && chmod 640 /a",
    ["copy:", 'content: "a\\n"', "dest: /a", "follow: true", "owner: app", 'mode: "0640"'],
  ],
  ["rm -f /a", ["args:", "removes: /a"]],
  ["rm -rf /a/*", ["args:", 'removes: "/a/*"']],
  ["ln -sf /a/b /c/", ["file:", "path: /c/b", "src: /a/b", "state: link", "force: true", "follow: false"]],
  ["sed -i 's/a$b/c/' /a", ["replace:", "path: /a", 'regexp: "^(.*?)a\\\\$b"', 'replace: "\\\\g<1>c"']],
  ["echo 'a  b' > /a", ["copy:", 'content: "a  b\\n"', "dest: /a", "follow: true"]],
  ["rm -rf /a /b", ["shell:", 'cmd: "rm -rf {{ item | quote }}"', 'removes: "{{ item }}"', "loop:", "- /a", "- /b"]],
  ["systemctl enable --now app", ["systemd:", "name: app", "enabled: true", "state: started"]],
  ["sed -i 's|^#a(.*|a /b|' /a", ["replace:", "path: /a", 'regexp: "^#a\\\\(.*"', "replace: a /b"]],
  ["grep -qxF 'a b' /a || echo 'a b' >> /a", ["lineinfile:", "path: /a", "line: a b", "create: true"]],
  ["tar xzf /a.tgz -C /b", ["unarchive:", "src: /a.tgz", "dest: /b", "remote_src: true"]],
  ["test -f /a || make /a", ["args:", "creates: /a"]],
  ["openssl dhparam -out /a 2048", ["args:", "creates: /a"]],
  ["a2enmod ssl", ["args:", "creates: /etc/apache2/mods-enabled/ssl.load"]],
  ["python3 -m venv /a", ["args:", "creates: /a/pyvenv.cfg"]],
])("`%s` gets a module or `creates`", (command, added, cmd = command) => {
  expect(shell(command, "", cmd).added).toEqual(added);
});

test.each([
  ["#!/bin/bash\nfor a in $(ls); do [ -d $a ] || continue; echo $a; done\n", ["changed_when: false"]],
  ["#!/bin/sh\nls > /a\n", []],
  ["#!/usr/bin/python3\nid\n", []],
])("a script is judged by its text: %j", (text, added) => {
  const situation = { tasks: "- name: T\n  script: look.sh a\n", files: { "roles/app/files/look.sh": text } };
  expect(fixing("unguarded-command", situation).added).toEqual(added);
});

test("a folder's mode is a second step, since the module would give it to new parents too", () => {
  expect(shell("mkdir -p -m 700 /a/b").added.slice(-4)).toEqual([
    'mode: "{{ item.mode | default(omit) }}"',
    "loop:",
    "- { path: /a/b }",
    '- { path: /a/b, mode: "0700" }',
  ]);
});

test("a command stays one where its result is read, or a variable holds several words", () => {
  expect(shell("mkdir -p /a", "  register: made\n  failed_when: made.rc > 1\n").added).toEqual([
    "args:",
    "creates: /a",
  ]);
  expect(shell("rm -f {{ old }}", "", "rm -f /a /b").changes).toEqual([]);
});

test.each([
  ["cp -p /a /b", /owner and the times/],
  ["install -m 755 /a /b", /old one's owner/],
  ["apt-get install nginx", /Without `-y`/],
  ["usermod -aG docker sam", /create the account/],
  ["touch /srv/restart.txt", /watch/],
])("`%s` is left, with how the module differs", (command, reason) => {
  expect(shell(command)).toMatchObject({ changes: [], choice: expect.stringMatching(reason) });
});

test.each<[string, boolean, string?]>([
  ["ln -sf /opt/tool /bin", false],
  ["ln -sf /opt/tool /bin/tool", true],
  ["ln -sfn /opt/v2 /opt/current", true],
  ["cp /a /b", false],
  ["grep -q a /a || echo a >> /a", false],
  ["grep -qx a /a || echo a >> /a", true],
  ["echo {{ text }} > /a", false, "echo a > /a"],
  ["chmod 644 /a", true],
  ["chmod 755 /a", false],
])("whether `%s` becomes a module without a proof: %s", (command, expected, cmd = command) => {
  const repair = shell(command, "", cmd);
  const isModule = ({ summary }: { summary: string }) => summary.includes("module");
  expect([repair.fixes.some(isModule), withoutProof(repair).fixes.some(isModule)]).toEqual([true, expected]);
});

test("groups are given by module to an account that the play manages, and get it no new home", () => {
  const tasks = "- name: Sam\n  user: name=sam\n- name: T\n  command: usermod -aG docker sam\n";
  const others = { Sam: { status: "ok", name: "sam", invocation: { module_args: { name: "sam" } } } } as const;
  const { added } = fixing("unguarded-command", { tasks, others, answer: { cmd: "usermod -aG docker sam" } });
  expect(added).toEqual(["user:", "name: sam", "groups: docker", "append: true", "create_home: false"]);
});

test("`raw` stays, since a fresh host may have no Python", () => {
  const tasks = "- name: T\n  raw: mkdir -p /a\n";
  expect(fixing("unguarded-command", { tasks, answer: { cmd: "mkdir -p /a" } }).changes).toEqual([]);
});

test("one name's rest does not speak for several in a variable", () => {
  expect(shell("a2dissite {{ old }}", "", "a2dissite a b").changes).toEqual([]);
});

test("a fix names the tasks that may have relied on its handlers", () => {
  const { fixes } = shell("a2enmod ssl", "  notify: Reload\n- name: Site\n  copy: dest=/a\n");
  expect(fixes[0].warning).toMatch(/no longer run every time.*`Site`/);
});

test("a task that writes a file of the handler's program is made to notify it", () => {
  const more = `  notify: Reload the Apache server
- name: Ports
  copy: dest=/etc/apache2/ports.conf
- name: Page
  copy: dest=/srv/server/index.apache
`;
  const { added, fixes } = shell("a2enmod ssl", more);
  expect(added.filter((line) => line.startsWith("notify"))).toEqual(["notify: Reload the Apache server"]);
  expect(fixes[0].warning).toMatch(/adds `notify` to `Ports`\. If a change by `Page` needs/);
});

test("it is given the handlers of other noisy tasks too, so that their fixes make the same edit", () => {
  const tasks = `- name: Ports
  copy: dest=/etc/apache2/ports.conf
- name: Site
  command: a2ensite shop
  notify: [Reload Apache, Flush Redis]
- name: T
  command: a2enmod ssl
  notify: Restart Apache
`;
  const others = { Site: { status: "changed", changed: true } } as const;
  const added = fixing("unguarded-command", { tasks, others, answer: { cmd: "a2enmod ssl" } }).added.join(" ");
  expect(added).toMatch(/notify:.*Reload Apache.*Restart Apache/);
  expect(added).not.toContain("Redis");
});

test("a reload of the units stays a command while its change is awaited", () => {
  expect(shell("systemctl daemon-reload").fixes[0].summary).toContain("does the same and reports ok");
  const repair = shell("systemctl daemon-reload", "  notify: Restart\n");
  expect(repair).toMatchObject({ changes: [], choice: expect.stringContaining("never report") });
});
