import { expect, test } from "vitest";
import { fixing } from "../testing/fixing.ts";

const given = (module_args: object) => ({ invocation: { module_args } as never });
const wrote = (dest: string) => ({ status: "ok", dest }) as const;

test("a touch that is meant as a signal is left", () => {
  const touch = (args: string, path = "/a") =>
    fixing("touch", { tasks: `- name: T\n  file: path=${path} state=touch ${args}`, answer: { dest: path } });
  expect(touch("access_time=preserve").added).toEqual([
    "file: path=/a state=touch access_time=preserve modification_time=preserve",
  ]);
  expect(touch("modification_time=now").choice).toMatch(/on purpose/);
  expect(touch("", "/app/tmp/restart.txt").choice).toMatch(/watch/);
});

test("a restart waits for the tasks that configure its service, and for the files that those name", () => {
  const tasks = `- { name: Motd, copy: { content: hi, dest: /etc/motd } }
- { name: Certificate, copy: { src: a, dest: /etc/ssl/site.pem }, tags: tls }
- { name: Site, copy: { content: cert /etc/ssl/site.pem, dest: /etc/nginx/site }, register: site }
- name: T
`;
  const others = { Motd: wrote("/etc/motd"), Certificate: wrote("/etc/ssl/site.pem"), Site: wrote("/etc/nginx/site") };
  const condition = "certificate_result.changed | default(false) or site is changed";
  const service = fixing("forced-restart", {
    tasks: `${tasks}  service: { name: nginx, state: reloaded }`,
    others,
    answer: { name: "nginx" },
  });
  expect(service.added).toEqual([
    expect.stringContaining("tags: tls, register: certificate_result }"),
    `service: { name: nginx, state: "{{ 'reloaded' if ${condition} else 'started' }}" }`,
  ]);
  const command = fixing("unguarded-command", {
    tasks: `${tasks}  command: nginx -s reload\n  when: a or b`,
    others,
    answer: { cmd: "nginx -s reload" },
  });
  expect(command.added.at(-1)).toBe(`when: (a or b) and (${condition})`);
  expect(
    fixing("forced-restart", { tasks: "- name: T\n  service: name=a state=restarted", answer: { name: "a" } }).choice,
  ).toMatch(/not plain/);
});

test("a restart in its service's own role waits for all that the role configures, such as a release", () => {
  const restart = (name: string) =>
    fixing("forced-restart", {
      tasks: `- { name: Folder, file: path=/opt state=directory }
- { name: Release, unarchive: src=a.tgz dest=/opt }
- { name: Password, copy: content=a dest=/etc/htpasswd }
- { name: Settings, copy: content=a dest=/etc/${name}.ini }
- { name: T, service: name=${name} state=restarted }`,
      others: {
        Folder: wrote("/opt"),
        Release: wrote("/opt"),
        Password: wrote("/etc/htpasswd"),
        Settings: wrote(`/etc/${name}.ini`),
      },
      answer: { name },
    }).added.at(-1);
  expect(restart("app")).toContain(
    "if release_result is changed or password_result is changed or settings_result is changed else",
  );
  expect(restart("cron")).toContain("if release_result is changed or settings_result is changed else");
});

test("a restart keeps whatever else its task does, and waits for the packages beside it", () => {
  const restart = (args: string) =>
    fixing("forced-restart", {
      tasks: `- { name: Plugin, apt: name=php }\n- { name: Site, copy: dest=/etc/web }\n- name: T\n  service: name=web ${args}`,
      others: { Site: wrote("/etc/web") },
      answer: { name: "web" },
    });
  const either = restart("state={{ up | ternary('restarted', 'stopped') }}");
  expect([either.fixes.length, either.added.at(-1)]).toEqual([
    1,
    "service: name=web state={{ up | ternary(('restarted' if plugin_result is changed or site_result is changed else 'started'), 'stopped') }}",
  ]);
  expect(restart("state=restarted enabled=yes").fixes).toHaveLength(1);
  expect(restart("state={{ wanted }}").choice).toMatch(/variable/);
});

test("a restart waits for a release, a removal and what these hosts skip, and names what it leaves out", () => {
  const { fixes } = fixing("forced-restart", {
    tasks: `- { name: Motd, copy: dest=/etc/motd }
- { name: Code, synchronize: src=a dest=/srv }
- { name: Staging, copy: dest=/etc/web/a, when: staging }
- { name: Site, copy: dest=/etc/web/b }
- { name: site, file: path=/etc/web/old state=absent }
- { name: T, service: name=web state=restarted }`,
    others: { Motd: wrote("/etc/motd"), Staging: { status: "skipped" }, Site: wrote("/etc/web/b") },
    answer: { name: "web" },
  });
  expect(fixes[0]).toMatchObject({
    summary: expect.stringContaining("by `Code` or `Staging` or `Site` or `site`,"),
    warning: "It does not wait for `Motd`.",
  });
});

test("a loop of restarts waits for whatever configures any of its services", () => {
  const restart = (...names: string[]) =>
    fixing("forced-restart", {
      tasks: `- { name: Queue, copy: dest=/etc/queue.ini }
- { name: Pool, copy: dest=/etc/php/8.3/fpm/pool.d/shop.conf }
- { name: T, service: "name={{ item }} state=restarted", loop: "{{ daemons }}" }
- { name: Late, copy: dest=/etc/cache.ini }`,
      others: {
        Queue: wrote("/etc/queue.ini"),
        Pool: wrote("/etc/php/8.3/fpm/pool.d/shop.conf"),
        Late: wrote("/etc/cache.ini"),
      },
      answer: { results: names.map((name) => ({ name, item: name, changed: true })) },
    }).fixes[0]?.summary;
  expect(restart("php8.3-fpm")).toContain("by `Pool`,");
  expect(restart("php8.3-fpm", "queue")).toContain(
    "`php8.3-fpm` and `queue` only after a change by `Queue` or `Pool`,",
  );
  expect(restart("queue", "cache")).toBeUndefined();
});

test("a restart lists many triggers, and a refresh of the index is none", () => {
  const parts = [..."bcdefgh"];
  const { added } = fixing("forced-restart", {
    tasks: `- { name: Index, apt: update_cache=yes }
${parts.map((part) => `- { name: ${part}, copy: dest=/srv/${part} }`).join("\n")}
- name: T
  service: name=app state=restarted`,
    others: { Index: given({ update_cache: true }) },
    answer: { name: "app" },
  });
  const results = parts.map((part) => `${part}_result`).join(", ");
  expect(added.at(-1)).toContain(`if [${results}] | select('defined') | select('changed') | list | length > 0 else`);
});

test("a restart that follows a stop is never skipped, which would leave the service down", () => {
  const tasks =
    "- { name: Stop, service: name=a state=stopped }\n- { name: Write, copy: dest=/etc/a }\n- { name: T, service: name=a state=restarted }";
  const others = { Stop: { name: "a", state: "stopped" }, Write: wrote("/etc/a") };
  expect(fixing("forced-restart", { tasks, others, answer: { name: "a" } })).toMatchObject({
    fixes: [],
    choice: expect.stringContaining("stops"),
  });
});

test("an index is refreshed when stale, but always after a new source", () => {
  const tasks = "- name: T\n  apt: update_cache=yes\n\n- name: Install\n  apt: name=a\n";
  expect(fixing("cache-refresh", { tasks }).added).toEqual(["apt: update_cache=yes cache_valid_time=3600"]);
  const source = "- name: Source\n  apt_repository: repo=a\n";
  expect(fixing("cache-refresh", { tasks: source + tasks }).changes[0].after).toBe(
    `${source}- name: Install\n  apt: name=a update_cache=true\n`,
  );
  expect(fixing("cache-refresh", { tasks: `${source + tasks}  when: a\n` }).changes).toEqual([]);
});

test("a task that no longer matches what ran is left", () => {
  const { changes, obstacles } = fixing("touch", {
    tasks: "- name: T\n  file: path=/b state=touch",
    answer: given({ path: "/a", state: "touch" }),
  });
  expect([changes, obstacles]).toEqual([[], [expect.stringContaining("no longer matches what ran")]]);
});

test("an installed role is not edited, but the user's own variable for it is", () => {
  const tasks = "- name: T\n  template: src=a.j2 dest=/a\n";
  const files = {
    "roles/app/meta/.galaxy_install_info": "",
    "roles/app/defaults/main.yml": 'app_stamp: true\napp_port: "{{ 9 | random }}"\n',
    "roles/app/templates/a.j2": "{% if app_stamp | bool %}\n# {{ now() }}\n{% endif %}\n{{ app_port }}\n",
  };
  const { changes, installed } = fixing("volatile-content", { tasks, files });
  expect(changes).toEqual([]);
  expect(installed?.variables.map(({ setting }) => setting)).toEqual([
    expect.stringMatching(/^app_port: .*seed=/),
    "app_stamp: false",
  ]);
  expect(installed?.patch).toContain("--- a/templates/a.j2");
  const overridden = fixing("volatile-content", {
    tasks,
    files: { ...files, "group_vars/all.yml": 'app_port: "{{ 5 | random }}"' },
  });
  expect(overridden.changes.map(({ file }) => file)).toEqual(["group_vars/all.yml"]);
});
