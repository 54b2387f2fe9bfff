/** How a module relates to what it manages. Any module not named here is judged from general evidence alone. */
export type Family =
  /** Owns a file's whole content. */
  | "whole"
  /** Owns some lines of a file. */
  | "edit"
  /** Owns a path's existence and attributes. */
  | "path"
  | "command"
  | "package"
  | "service"
  /** Looks at the host, and manages nothing. */
  | "probe"
  /** Never touches the host. */
  | "stateless"
  | "other";

const members: Readonly<Record<Exclude<Family, "other">, string>> = {
  whole: "copy template assemble get_url win_copy win_template win_get_url",
  edit: `lineinfile blockinfile replace ini_file cron cronvar authorized_key known_hosts pam_limits win_lineinfile`,
  path: "file win_file",
  command: "command shell raw script expect psexec win_command win_shell win_powershell win_psexec",
  package: `apt yum dnf dnf5 package apk pacman zypper pip pipx npm yarn gem snap flatpak homebrew pkgng portage opkg
    openbsd_pkg win_chocolatey`,
  service: "service systemd systemd_service sysvinit supervisorctl runit svc openwrt_init launchd win_service",
  probe: "stat find slurp getent wait_for ping win_stat win_find win_ping",
  stateless: `debug set_fact set_stats assert fail meta pause include include_vars include_tasks include_role import_tasks
    import_role add_host group_by validate_argument_spec setup gather_facts`,
};

const words = (list: string) => list.split(/\s+/);
const families = new Map(
  Object.entries(members).flatMap(([family, list]) => words(list).map((name) => [name, family as Family] as const)),
);

const convergent = new Set(
  words(`sysctl mount user group hostname timezone git alternatives locale_gen modprobe seboolean selinux firewalld ufw
    iptables apt_repository yum_repository dpkg_selections git_config postgresql_db postgresql_schema postgresql_ext
    postgresql_set mysql_db win_regedit win_feature win_environment`),
);

const readsElsewhere = new Set(
  words(`synchronize unarchive script patch archive fetch subversion hg uri helm k8s docker_image docker_compose
    docker_compose_v2 terraform make composer bundler win_unzip win_robocopy`),
);

export interface Module {
  /** As the author wrote it. */
  readonly action: string;
  /** Without its collection. */
  readonly name: string;
  readonly family: Family;
  /** Known to report ok once the host matches, so that a repeated change means the host moved back. */
  readonly converges: boolean;
  /** What it asks for lies in files or on servers that its arguments only name. */
  readonly readsElsewhere: boolean;
}

export function moduleOf(action: string): Module {
  const name = action.slice(action.lastIndexOf(".") + 1);
  const family = families.get(name) ?? (/_(info|facts)$/.test(name) ? "probe" : "other");
  const converges = convergent.has(name) || ["whole", "edit", "path", "package", "service"].includes(family);
  return { action, name, family, converges, readsElsewhere: readsElsewhere.has(name) };
}

export function displayName(module: Module): string {
  return module.action.replace(/^ansible\.(builtin|legacy)\./, "");
}
