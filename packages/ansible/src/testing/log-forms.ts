import { eachLine, pieces } from "./samples.ts";

const time = (index: number) => new Date(Date.UTC(2026, 0, 31, 23, 59, 58) + index * 37).toISOString();
const prefixed = (prefix: (index: number) => string) => (text: string) => eachLine(text, (line, n) => prefix(n) + line);
const among = (other: string, every: number) => (text: string) =>
  eachLine(text, (line, n) => (n % every === 1 ? `${other}\n${line}` : line));
const stamped = prefixed((n) => `${time(n)} `);
const split =
  (size: number, write: (piece: string, first: boolean, last: boolean, n: number) => string) => (text: string) =>
    eachLine(text, (line, n) =>
      pieces(line, size)
        .map((piece, index, all) => write(piece, index === 0, index === all.length - 1, n))
        .join("\n"),
    );

/** Ways in which CI systems, container runtimes and people alter a program's output. */
export const logForms: Record<string, (text: string) => string> = {
  "a time stamp": stamped,
  "GitLab's streams and sections": (text) =>
    `section_start:1:step\r\x1b[0K\x1b[32;1m$ ansible-playbook\x1b[0;m\n${prefixed((n) => `${time(n)} 01O `)(text)}`,
  "GitLab's continued lines": split(300, (piece, first, _, n) => `${time(n)} 01O${first ? " " : "+"}${piece}`),
  "Jenkins' pipeline steps": (text) =>
    `[Pipeline] {\n[Pipeline] sh\n${among("[Pipeline] }", 5)(prefixed((n) => `[${time(n)}] `)(text))}[Pipeline] }\n`,
  "Jenkins' pipeline steps without stamps": (text) => `[Pipeline] {\n${among("[Pipeline] {", 3)(text)}[Pipeline] }\n`,
  "docker compose, in colour": prefixed(() => "\x1b[36mansible-1  |\x1b[0m "),
  "docker compose, with another service": (text) =>
    among(
      'db-1       | {"level": "info", "ms": 3}\ndb-1       | checkpoint 12',
      2,
    )(prefixed(() => "ansible-1  | ")(text)),
  "another service's indented JSON": (text) =>
    eachLine(text, (line, n) => `app-1 | ${line}\napp-2 | ${["{", '    "a": 1,', '    "b": 2', "}"][n % 4]}`),
  "BuildKit's elapsed time": prefixed((n) => `#8 ${(n * 0.31).toPrecision(4)} `),
  "CRI with partial lines": split(300, (piece, _, last, n) => `${time(n)} stdout ${last ? "F" : "P"} ${piece}`),
  "kubectl --prefix": prefixed((n) => `[pod/deploy-x7k2p/ansible] ${time(n).replace(/\.?0*Z/, "Z")} `),
  "journald, over midnight": prefixed(
    (n) => `${n < 9 ? "Jan 31 23:59:59" : "Feb  1 00:00:00"} ci ansible-playbook[812]: `,
  ),
  "Packer, which trims lines": (text) => eachLine(text, (line) => `    amazon-ebs.web: ${line.trim()}`),
  "Terraform, with quotes in its prefix": prefixed(() => 'null_resource.site["web"] (local-exec): '),
  "line numbers": prefixed((n) => `${String(n + 1).padStart(6)}\t`),
  "grep -n": prefixed((n) => `run.log:${n + 1}:`),
  "an elapsed time that gains words": prefixed((n) => (n < 7 ? `[${n}s] ` : `[1m ${n}s] `)),
  "a prefix with braces": prefixed((n) => `{job=deploy, n=${n}} `),
  "a prefix that is JSON": prefixed(() => '{"app":"deploy"} '),
  "colour on every line": (text) => eachLine(text, (line) => `\x1b[0;32m${line}\x1b[0m`),
  "trailing spaces and doubled CRs": (text) => text.replaceAll("\n", "  \r\r\n"),
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "blank lines": (text) => text.replaceAll("\n", "\n\n"),
  "standard error between lines": among("[WARNING]: Host [web] is slow\nConnection closed, retry 3\nok: [web]", 2),
  "standard error between stamped lines": (text) => stamped(among('[WARNING]: no "module"\nwaited 3', 2)(text)),
  "standard error inside a line": (text) => text.replace('"changed"', '"chan[WARNING]: slow\nged"'),
  "a pipe that splits a line": (text) => text.replace("/etc/app/stamp", "/etc/a\npp/stamp"),
  "other programs' JSON": (text) => `{"plays": 3}\n{\n    "event": "start"\n}\n[1, 2]\n${text}\n{"stats": {}}\n`,
  "another program's unfinished JSON": (text) => stamped(`{\n    "items": [\n        1,\n${text}`),
  "no line break before it": (text) => `Running... ${text.trimEnd()}`,
  "Docker's json-file": split(300, (piece, _, last, n) =>
    JSON.stringify({ log: last ? `${piece}\n` : piece, stream: "stdout", time: time(n) }),
  ),
  "journalctl -o json": (text) => eachLine(text, (line) => JSON.stringify({ _PID: "812", MESSAGE: line })),
  "a log service's export": (text) =>
    JSON.stringify({ events: text.split("\n").map((message, timestamp) => ({ timestamp, message })) }, null, 2),
  logfmt: (text) => eachLine(text, (line) => `level=info msg=${/[ "=]/.test(line) ? JSON.stringify(line) : line} n=1`),
  "one field of another program's JSON": (text) => JSON.stringify({ rc: 0, stdout: text }),
};
