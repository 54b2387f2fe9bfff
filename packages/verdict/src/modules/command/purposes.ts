// What a command is for, where no module can take its place.
import { optionsOf } from "./options.ts";
import { type PlainCall, programOf } from "./plain-script.ts";

/** Touching one of these is how a program is told to reload, or that something has just been done. */
export const isSignalFile = (path: string) =>
  /(restart|reload|heartbeat|trigger|last[-_.]?(run|deploy|success))[^/]*$|\.wsgi$|\/wsgi\.py$/i.test(path);

const madeOnce =
  "What is random has nothing to be compared with: a file that someone replaces is not found, and new options do not make a new one.";

/**
 * The path that shows a command's work to be done for good. That holds for a folder, and for what is random by design,
 * such as a key. It does not hold for a file that is made from something else, which may change.
 */
export function pathCreatedBy(
  call: PlainCall,
): { path: string | undefined; isPattern?: true; warning?: string } | undefined {
  const words = call.words.slice(1);
  const line = `${programOf(call)} ${words.join(" ")}`;
  const after = (option: string) => (words.includes(option) ? words[words.indexOf(option) + 1] : undefined);
  if (/^openssl req .*-newkey /.test(line))
    return { path: after("-out") ?? call.output, warning: `${madeOnce} Nor is it renewed when it expires.` };
  if (/^openssl (genrsa|genpkey|dhparam|rand|ecparam .*-genkey) /.test(`${line} `))
    return { path: after("-out") ?? call.output, warning: madeOnce };
  if (/^ssh-keygen .*-t /.test(line)) return { path: after("-f"), warning: madeOnce };
  if (/^(python[\d.]* -m venv|virtualenv) [^-]\S*$/.test(line))
    return {
      path: `${words.at(-1)}/pyvenv.cfg`,
      warning: "It is no longer made anew for another Python, or if its scripts are edited.",
    };
  if (/^git init( --bare| -q| --quiet)* [^-]\S*$/.test(line))
    return { path: `${words.at(-1)}${words.includes("--bare") ? "" : "/.git"}/HEAD` };
  const [, kind, name] = /^a2en(mod|site|conf) (?:-q )?([^-\s]\S*?)(?:\.conf)?$/.exec(line) ?? [];
  if (name) {
    const path = `/etc/apache2/${kind === "conf" ? kind : `${kind}s`}-enabled/${name}.${kind === "mod" ? "load" : "conf"}`;
    return { path, warning: "It is found if someone disables it, but not if that link is replaced." };
  }
  // The command itself does nothing once the script has any link.
  const [, script] = /^update-rc\.d (?:-f )?([\w.\uE001][\w.\uE001-]*) defaults(?: \d+)*$/.exec(line) ?? [];
  if (script) return { path: `/etc/rc?.d/[SK]??${script}`, isPattern: true };
  const folders = programOf(call) === "mkdir" ? optionsOf(words, "p", "m")?.operands : undefined;
  return folders?.length === 1 ? { path: folders[0] } : undefined;
}

/** The service that a command restarts or reloads. */
export function serviceRestartedBy(call: PlainCall): string | undefined {
  const line = `${programOf(call)} ${call.words.slice(1).join(" ")}`;
  const verb = "(?:restart|reload|reload-or-restart|force-reload)";
  const forms = [
    `^(?:systemctl|supervisorctl) ${verb} (\\S+)$`,
    `^(?:service |/etc/init\\.d/)(\\S+) ${verb}$`,
    "^(nginx) -s reload$",
  ];
  return forms.map((form) => new RegExp(form).exec(line)?.[1]).find(Boolean);
}
