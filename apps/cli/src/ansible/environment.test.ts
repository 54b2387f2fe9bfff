import { expect, test } from "vitest";
import { Workspace } from "../testing/workspace.ts";
import { callbackFolders } from "./environment.ts";

test.each([
  ["ansible.cfg", "[defaults]\nforks = 3\n", {}],
  ["ansible.cfg", "[defaults]\r\nCallback_Plugins: ./a:~/b ; ours\r\n[other]\r\ncallback_plugins = c\r\n", {}],
  ["conf/ansible.cfg", "[defaults]\ncallback_plugins = ../a\n", { ANSIBLE_CONFIG: "conf" }],
])("finds the folders that Ansible finds, case %#", async (file, text, variables) => {
  const workspace = new Workspace();
  workspace.write(file, text);
  Object.assign(workspace.env, variables);
  const setting = async () =>
    (await workspace.shell("ansible-config dump | grep CALLBACK_PLUGIN_PATH | cut -d= -f2")).stdout;
  const own = await setting();
  workspace.env.ANSIBLE_CALLBACK_PLUGINS = callbackFolders(workspace.env, workspace.folder).join(":");
  expect([await setting(), own]).toEqual([own, expect.stringContaining(workspace.folder)]);
});
