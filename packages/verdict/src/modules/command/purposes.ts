// What a command is for, where no module can take its place.
import { optionsOf } from "./options.ts";
import { type PlainCall, programOf } from "./plain-script.ts";

/** Touching one of these is how a program is told to reload, or that something has just been done. */
export const isSignalFile = (path: string) =>
  /(restart|reload|heartbeat|trigger|last[-_.]?(run|deploy|success))[^/]*$|\.wsgi$|\/wsgi\.py$/i.test(path);

/**
 * The path that shows a command's work to be done for good. That holds for a folder, and for what is random by design,
 * such as a key. It does not hold for a file that is made from something else, which may change.
 */
export function pathCreatedBy(call: PlainCall): string | undefined {
  const words = call.words.slice(1);
  const line = `${programOf(call)} ${words.join(" ")}`;
  const after = (option: string) => (words.includes(option) ? words[words.indexOf(option) + 1] : undefined);
  if (/^openssl (genrsa|genpkey|dhparam|rand|ecparam .*-genkey|req .*-newkey) /.test(`${line} `))
    return after("-out") ?? call.output;
  if (/^ssh-keygen .*-t /.test(line)) return after("-f");
  if (/^(python[\d.]* -m venv|virtualenv) [^-]\S*$/.test(line)) return `${words.at(-1)}/pyvenv.cfg`;
  if (/^git init( --bare| -q| --quiet)* [^-]\S*$/.test(line))
    return `${words.at(-1)}${words.includes("--bare") ? "" : "/.git"}/HEAD`;
  const [, kind, name] = /^a2en(mod|site|conf) (?:-q )?([^-\s]\S*?)(?:\.conf)?$/.exec(line) ?? [];
  if (name)
    return `/etc/apache2/${kind === "conf" ? kind : `${kind}s`}-enabled/${name}.${kind === "mod" ? "load" : "conf"}`;
  const folders = programOf(call) === "mkdir" ? optionsOf(words, "p", "m")?.operands : undefined;
  return folders?.length === 1 ? folders[0] : undefined;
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
