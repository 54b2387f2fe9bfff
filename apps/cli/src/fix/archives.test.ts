import { expect, test } from "vitest";
import { fixing } from "../testing/fixing.ts";
import { withoutProof } from "./repair.ts";

const unpack = (src: string, more = "") => `- name: T\n  unarchive:\n    src: ${src}\n    dest: /opt/\n${more}`;
const summariesOf = ({ fixes }: { fixes: { summary: string }[] }) => fixes.map(({ summary }) => summary);

test.each(["\n", "\r\n"])("an address is downloaded once, under the task's own conditions: %j", (newline) => {
  const tasks = unpack("https://a/t-{{ v }}.tgz", "  when: wanted\n  notify: Restart\n").replaceAll("\n", newline);
  const repair = fixing("remote-archive", { tasks, answer: { uid: 0, files: ["t-1.2/t"] } });
  const kept = `"/var/cache/ansible-archive-{{ t_url | hash('sha1') }}"`;
  expect(repair.changes[0].after.split(newline)).toEqual([
    "- name: Name the archive (T)",
    "  ansible.builtin.set_fact:",
    '    t_url: "https://a/t-{{ v }}.tgz"',
    "  when: wanted",
    "- name: Download the archive once (T)",
    "  ansible.builtin.uri:",
    '    url: "{{ t_url }}"',
    `    dest: ${kept}`,
    `    creates: ${kept}`,
    '    mode: "0600"',
    "  check_mode: false",
    "  when: wanted",
    ...unpack(kept, "  when: wanted\n  notify: Restart\n").split("\n"),
  ]);
  expect(summariesOf(repair)).toEqual([expect.stringMatching(/^Downloads/), expect.stringMatching(/only while/)]);
});

test("an earlier download is kept, unless that would miss a new release", () => {
  const download = (dest: string) =>
    fixing("remote-archive", {
      tasks: `- name: Get\n  get_url: url=https://a/t-{{ t_version }}.tgz dest=${dest}\n${unpack(dest)}`,
      others: { Get: { dest: "/srv/t.tgz" } },
      answer: { src: "/srv/t.tgz", files: ["t"] },
    });
  expect(download("/srv/t-{{ t_version }}.tgz").added.at(-1)).toBe("when: not get_kept.stat.exists");
  expect(download("/srv/t.tgz")).toMatchObject({ fixes: [], choice: expect.stringContaining("{{ t_version }}") });
});

test("an archive that a later task changes gets that task's owner or a choice, and never `creates`", () => {
  const then = (task: string, module_args: object) =>
    fixing("remote-archive", {
      tasks: unpack("t.tgz", `- name: Later\n  ${task}\n`),
      others: { Later: { invocation: { module_args } as never } },
      answer: { dest: "/opt", files: ["t/conf"] },
    });
  const owned = then("file: path=/opt/t owner=app recurse=yes", { path: "/opt/t", recurse: true });
  expect([owned.added, owned.fixes.length]).toEqual([["owner: app"], 1]);
  const edited = then("lineinfile: path=/opt/t/conf line=a", { path: "/opt/t/conf" });
  expect(edited).toMatchObject({ fixes: [], choice: expect.stringContaining("`Later`") });
  expect(then("lineinfile: path=/opt/other line=a", { path: "/opt/other" }).added).toEqual(["creates: /opt/t/conf"]);
});

test("`creates` follows the version, says that it hides drift, and waits for a proof", () => {
  const listing = (files?: string[]) =>
    fixing("remote-archive", { tasks: unpack("t-{{ t_version }}.tgz"), answer: { files } });
  const repair = listing(["t-1.2/", "t-1.2/bin/t"]);
  expect(repair.added).toEqual(['creates: "/opt/t-{{ t_version }}/bin/t"']);
  expect([repair.fixes[0].warning, withoutProof(repair).fixes]).toEqual([expect.stringContaining("hides drift"), []]);
  expect(listing(["bin/t"]).choice).toMatch(/never be extracted/);
  expect(listing().fixes).toMatchObject([{ onlyAsks: true }]);
});

test("an archive that has settled by itself gets no fix", () => {
  const repair = fixing("remote-archive", { tasks: unpack("/srv/t.tgz"), answer: { status: "ok", files: ["t"] } });
  expect(repair).toMatchObject({ fixes: [], choice: expect.stringContaining("without a fix") });
});
