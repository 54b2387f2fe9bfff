import type { Module, Output } from "./module.ts";
import { type Target, usualTarget } from "./target.ts";

/** Engine 1 knew how these name their targets, and their descriptions must go on naming them so. */
const namedAsThen = new Set(
  `copy template assemble get_url win_copy win_template win_get_url lineinfile blockinfile replace ini_file cron cronvar
  authorized_key known_hosts pam_limits win_lineinfile file win_file command shell raw script expect psexec win_command
  win_shell win_powershell win_psexec apt yum dnf dnf5 package apk pacman zypper pip pipx npm yarn gem snap flatpak
  homebrew pkgng portage opkg openbsd_pkg win_chocolatey service systemd systemd_service sysvinit supervisorctl runit svc
  openwrt_init launchd win_service mount`.split(/\s+/),
);

/** The target as engine 1 named it. Its memory and its fingerprints hold that name, and outlive the runs behind them. */
export function engine1Target(
  unit: Output & { readonly module: Module; readonly target: Target | null },
): Target | null {
  const { module, data, args } = unit;
  const managesNothing = module.kind === "probe" || module.kind === "controller";
  return managesNothing || namedAsThen.has(module.shortName) ? unit.target : usualTarget(module.shortName, data, args);
}
