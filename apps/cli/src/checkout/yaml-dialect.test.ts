import { expect, test } from "vitest";
import { YamlFile } from "./yaml-file.ts";

const tasks = `- name: Enable
  loop: '{{ wanted
  | union(more)
  | sort }}'
  when: "a

  b"
- command: ls
`;

test.each(["\n", "\r\n"])(
  "a quoted text may go on at the indentation of its key, as for Ansible, with %j",
  (lineEnd) => {
    const text = tasks.replaceAll("\n", lineEnd);
    const { document } = new YamlFile("tasks.yml", text);
    expect(document.toJS()).toEqual([
      { name: "Enable", loop: "{{ wanted | union(more) | sort }}", when: "a\nb" },
      { command: "ls" },
    ]);
    expect(document.getIn([1, "command"], true).range[0]).toBe(text.indexOf("ls"));
  },
);

test("a quote that is never closed is still an error", () => {
  expect(() => new YamlFile("tasks.yml", "- name: 'Enable\n- command: ls\n")).toThrow(/Missing closing 'quote/);
});
