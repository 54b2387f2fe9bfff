// Which commands may be told that they never change anything. To be wrong here hides a write for good, so a program
// counts only if it is known by name, and only with words that are known to read.
import { type Call, scriptOf } from "./shell.ts";

/** No option makes these write. */
const plainReaders = new Set(
  `: [ [[ apt-cache arch base64 basename blkid break cat cd cksum cmp column comm continue cut df diff dig dirname dpkg-query du echo egrep
  exit export expr false fgrep findmnt fold free getcap getconf getenforce getent getfacl grep groups head host id jq last local locale ls
  lsattr lsb_release lsblk lscpu lsmod lsof lspci lsusb md5sum named-checkconf namei netstat nl nproc nslookup od paste pgrep pidof ping printenv
  printf ps pwd read readlink realpath return rev selinuxenabled seq sestatus set sha1sum sha224sum sha256sum sha384sum sha512sum shift sleep
  stat strings systemd-detect-virt tac tail test tr true type uname unset uptime w wc whereis which who whoami zcat zgrep`.split(
    /\s+/,
  ),
);

/** These read, unless their words match. */
const readUnless: Readonly<Record<string, RegExp>> = {
  awk: /system|getline|print[^;}]*[>|]|(^| )-(i|f|-file)/,
  curl: /(^| )(-[a-zA-Z]*[OXdFTcDK]|-[a-zA-Z]*o(?! ?\/dev\/null)|--(output(?! \/dev\/null)|remote|request|data|json|form|upload|cookie-jar|dump|config|trace))/,
  date: /(^| )(-[a-z]*s|--set|\d{8})/,
  file: /(^| )(-\w*C|--compile)/,
  find: /(^| )-(delete|exec|ok|fprint|fls)/,
  journalctl: /--(vacuum|rotate|flush|sync|relinquish|setup|update|cursor-file)/,
  sed: /(^| )(-[a-zA-Z]*[if]|--in-place|--file)|(^|[;{\s\d$]|[/|#,][gpiI\d]*)[wWe][gp]?(\s|;|$)/,
  sort: /(^| )(-\w*o|--output|--compress)/,
  ss: /(^| )(-\w*[KD]|--kill|--diag)/,
  sysctl: /=|(^| )(-\w*[wpf]|--(write|load|system))/,
};

/** These read only if their words match. */
const readIf: readonly (readonly [program: RegExp, words: RegExp])[] = [
  [/^(uniq|tee|env|mount|umask|xargs)$/, /^(-[cdui]+ ?)*$/],
  [/^hostname$/, /^(-[fsdiIA]|--(fqdn|short|long|domain|(all-)?ip-address(es)?))?$/],
  [/^command$/, /^-[vV] /],
  [/^systemctl$/, /^(--?[\w=-]+ )*(is-[\w-]+|status|show|cat|list-[\w-]+|get-default)( |$)/],
  [/^service$/, /^(\S+ status|--status-all)$/],
  [/^(timedatectl|hostnamectl|localectl)$/, /^((status|show|list-\w+)( .*)?)?$/],
  [
    /^git$/,
    /^(-[Cc] \S+ |--no-pager )*(rev-parse|rev-list|describe|status|log|show|diff|ls-files|ls-remote|config (--\w+ )?(--get\S*|--list|-l)|branch --show-current|remote (-v$|get-url))( |$)(?!.*--output)/,
  ],
  [
    /^(docker|podman)$/,
    /^((image|container|network|volume|compose|node|service) )?(ps|ls|images|info|inspect|version|logs)( |$)/,
  ],
  [
    /^(kubectl|helm)$/,
    /^((-n|--namespace|--kubeconfig|--context)[ =]\S+ )*(get|describe|version|list|status|cluster-info)( |$)/,
  ],
  [/^(pip[\d.]*|npm|gem|snap|apt|dnf|yum|brew|flatpak)$/, /^(list|ls|show|freeze|info)( |$)/],
  [/^(go|terraform|consul|vault|nomad|openssl)$/, /^version( |$)/],
  [/^openssl$/, /^(x509|rsa|pkey|req|crl|verify|dgst|s_client)( |$)(?!.*-(out|keyout|new\w*|CAcreateserial)\b)/],
  [/^ssh-keygen$/, /^-(l|y|F|lf|yf) /],
  [/^dpkg$/, /^(-[lsLSV]|--(verify|list|status|listfiles|search|get-selections|print-[\w-]+|compare-versions))( |$)/],
  [/^rpm$/, /^(-q\w*|--query|-V|-E|--eval)( |$)/],
  [/^apt-mark$/, /^show\w+( |$)/],
  [/^(update-)?alternatives$/, /^--(query|display|list|get-selections)( |$)/],
  [/^(nginx|sshd|httpd|apache2|apache2?ctl|php-fpm[\d.]*)$/, /^(-[tTvVMS]|configtest)( -[qcf]( \S+)?)*$/],
  [/^(java|node|ruby|perl|php[\d.]*|python[\d.]*|ssh|gcc|haproxy)$/, /^-([vV]|version)$/],
  [/^php[\d.]*$/, /^(-[mi]|--ini)$/],
  [/^visudo$/, /^-c/],
  [/^crontab$/, /^(-u \S+ )?-l( -u \S+)?$/],
  [/^ip$/, /^(-\w+ )*(a|addr|address|r|route|l|link|neigh|rule)( (show|list|get)( .*)?)?$/],
  [/^ip6?tables$/, /^(-t \w+ |-[nvw] )*(-[nv]*[LSC][nv]*|--list|--check)( |$)(?!.*-Z)/],
  [/^ufw$/, /^status( |$)/],
  [/^firewall-cmd$/, /^(--(state|permanent|zone=\S+|(list|get|query)-\S+) ?)+$/],
  [/^swapon$/, /^(-s|--show\S*|--summary)( |$)/],
  [/^postconf$/, /^(-[hndm] ?)*[\w ]*$/],
  [/^passwd$/, /^(-S|--status) \S+$/],
  [/^chage$/, /^(-l|--list) \S+$/],
  [/^tar$/, /^-?t[zjJv]*f \S+$/],
  [/^(mysql|mariadb|psql|sqlite3)$/, /(^| |=)(show [\w @%'".*-]+|select [\w\s,.*@=<>'"%-]+);?$/i],
];

const changesData = /\b(insert|update|delete|replace|alter|create|drop|truncate|grant|revoke|into|set)\s/i;

/** A script of the user's may have any name. */
const isSystemProgram = ({ path, program }: Call) =>
  path === program || /^(\/usr(\/local)?)?\/s?bin\/[^/]+$/.test(path);

/** These run the command that follows their own words. */
const wrappers = /^(?:xargs(?: -[0rt]+| -[nLP] ?\d+| -I ?\S+)*|timeout \d+\w?|nice|-u \S+) (?!-)/;

/** The command that it runs for `find -exec`, `xargs` and the like, and what is left without that. */
function unwrapped({ path, program, words }: Call): Call[] | null {
  const callOf = ([first = "", ...rest]: readonly string[]): Call => ({
    path: first,
    program: first.split("/").at(-1) ?? "",
    words: rest,
  });
  const [start, end] = [words.indexOf("-exec"), words.findIndex((word) => word === ";" || word === "+")];
  if (program === "find" && start >= 0 && end > start)
    return [callOf(words.slice(start + 1, end)), { path, program, words: words.toSpliced(start, end - start + 1) }];
  // What is left of `sudo -u app` starts with its option.
  const lead = wrappers.exec([program, ...words].join(" "))?.[0];
  const inner = lead === undefined ? undefined : callOf(words.slice(lead.split(" ").length - 2));
  // Without `-I`, `xargs` adds words of its own at the end, which could be any option.
  const addsWords = program === "xargs" && !lead?.includes(" -I");
  return inner && (!addsWords || plainReaders.has(inner.program)) ? [inner] : null;
}

function reads(call: Call): boolean {
  const { program, words } = call;
  const line = words.join(" ");
  if (/^--(version|help)$/.test(line)) return !/\.(sh|bash|py|pl|rb)$/.test(program);
  if (!isSystemProgram(call)) return false;
  const inner = unwrapped(call);
  if (inner) return inner.every(reads);
  if (/^(ba|da)?sh$/.test(program))
    return words.length === 2 && /^-\w*c$/.test(words[0] ?? "") && certainlyReads(words[1] ?? "");
  if (/sql|maria/.test(program) && changesData.test(line)) return false;
  if (plainReaders.has(program)) return true;
  if (Object.hasOwn(readUnless, program)) return !readUnless[program]?.test(line);
  return readIf.some(([name, pattern]) => name.test(program) && pattern.test(line));
}

export function certainlyReads(command: string): boolean {
  const { calls, outputs, understood } = scriptOf(command);
  // `>& FILE` writes too, though `>&2` does not.
  const redirects = outputs.length > 0 || />&\s*[^\d\s-]/.test(command);
  return understood && calls.length > 0 && !redirects && calls.every(reads);
}
