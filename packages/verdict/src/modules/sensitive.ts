// Drift in who may log in, become root, run something unattended or get through the firewall comes first.
import { matches } from "../text/wildcard.ts";
import { displayName } from "./index.ts";

/** In both lists, `*` stands for any text. */
export interface Sensitivity {
  /** Paths, or names of services, packages and the like. */
  readonly sensitivePaths: readonly string[];
  readonly sensitiveModules: readonly string[];
}

const paths = {
  root: ["*/etc/sudoers*", "*/etc/doas.conf"],
  keys: ["*/authorized_keys*"],
  sshd: ["*/ssh/sshd_config*", "sshd", "ssh"],
  pam: ["*/etc/pam.d/*", "*/etc/security/*"],
  accounts: ["*/etc/passwd", "*/etc/shadow", "*/etc/group", "*/etc/gshadow", "*/etc/login.defs"],
  cron: ["*/etc/cron*", "*/var/spool/cron/*"],
  firewall: ["*/etc/nftables*", "*/etc/iptables/*", "*/etc/sysconfig/ip*tables", "*/etc/ufw/*", "*/etc/firewalld/*"],
  firewallServices: ["nftables", "iptables", "ufw", "firewalld"],
};

export const defaultSensitivity = {
  sensitivePaths: Object.values(paths).flat(),
  sensitiveModules: [
    ...["sudoers", "authorized_key", "pamd", "pam_limits", "user", "group", "cron", "cronvar"],
    ...["iptables", "ufw", "firewalld", "win_user", "win_group_membership", "win_scheduled_task", "win_firewall*"],
  ],
} satisfies Sensitivity;

/** Playbooks name one module with and without its collection. Only two full names can tell namesakes apart. */
function namesModule(pattern: string, action: string): boolean {
  const [wanted, name] = [displayName(pattern), displayName(action)];
  const short = (text: string) => text.slice(text.lastIndexOf(".") + 1);
  if (!wanted.includes(".")) return matches(wanted, short(name));
  return name.includes(".") ? matches(wanted, name) : short(wanted) === name;
}

/** A fact about a loop item has the item's part after its path, and a unit may be named with or without its suffix. */
const namesThing = (pattern: string, thing: string) =>
  [thing, thing.replace(/ .*/s, ""), thing.replace(/\.service$/, "")].some((each) => matches(pattern, each));

export const isSensitive = (marked: Sensitivity, action: string, things: readonly string[]) =>
  marked.sensitiveModules.some((pattern) => namesModule(pattern, action)) ||
  things.some((thing) => marked.sensitivePaths.some((pattern) => namesThing(pattern, thing)));
