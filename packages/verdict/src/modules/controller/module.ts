import { objectOf } from "@driftsift/ansible";
import { digestOf } from "../../text/hash.ts";
import { builtin, type Description, type MachineTraits, type Output } from "../module.ts";
import { stringOf } from "../values.ts";

const controller = { kind: "controller", target: () => null, asked: () => null } as const;

function machineTraits({ data }: Output): MachineTraits {
  const facts = objectOf(data.ansible_facts);
  const fact = (name: string) => stringOf(facts[`ansible_${name}`] ?? facts[name]);
  const hashed = (name: string) => {
    const value = fact(name);
    return value ? digestOf(value).slice(0, 8) : undefined;
  };
  const isContainer =
    fact("virtualization_role") === "guest" && /docker|podman|container/.test(fact("virtualization_type") ?? "");
  return {
    id: hashed("machine_id"),
    hostKey: hashed("ssh_host_key_ed25519_public"),
    name: hashed("hostname"),
    isContainer: isContainer || undefined,
  };
}

export default [
  { ...controller, names: [...builtin("setup gather_facts"), "ansible.windows.setup"], machineTraits },
  {
    ...controller,
    names: builtin("debug set_fact set_stats assert fail meta pause include_vars validate_argument_spec"),
  },
  { ...controller, names: builtin("include include_tasks include_role import_tasks import_role"), includesTasks: true },
  {
    ...controller,
    names: builtin("add_host group_by"),
    routine: () => "report",
    advice: {
      "always-changed": {
        why: "The task changes only this run's inventory, and touches no host",
        fix: "Tell Ansible that this is no change.",
        keywords: { changed_when: false },
      },
    },
  },
] satisfies Description[];
