import { randomUUID } from "node:crypto";
import { nameOf } from "./json-values.ts";
import { ReadError } from "./limits.ts";
import { redactionMarker } from "./redaction/markers.ts";
import { createRedactor } from "./redaction/redactor.ts";
import type { Found } from "./text/find-values.ts";

const SWITCH_ON =
  "Run Ansible with ANSIBLE_STDOUT_CALLBACK=ansible.posix.json and ANSIBLE_INJECT_INVOCATION=1, or through `driftsift run`, and send what it writes.";
const ANSIBLE_ERROR = /ERROR! |\[ERROR\]: |ansible(?:-playbook)?: (?:error: |command not found|not found)/;
const READABLE_LOG = /(?:PLAY|TASK) \[|PLAY RECAP| \| (?:SUCCESS|CHANGED|FAILED!?|UNREACHABLE!) /;
const MAX_QUOTE = 300;

/** Says why a text holds no run, and what to do about it. */
export function refusal(text: string, found: Found): ReadError {
  return new ReadError(causeOf(text, found));
}

/** What is wrong with one of its files says nothing of the others. */
export const tarRefusal = () =>
  new ReadError("This tar archive holds no whole run. Unpack it and send a file by itself, to learn what it lacks.");

function causeOf(text: string, found: Found): string {
  if (!/\S/.test(text)) {
    return "The input is empty. Ansible writes errors to standard error, and the json callback writes nothing if the job is killed: read the job's log. With curl, send the file as --data-binary @run.json.";
  }
  if (found.damaged > 0) {
    return "The JSON document is damaged or incomplete: lines are missing from it, or another program's are mixed in. Redirect Ansible's standard output alone to a file, and send that file.";
  }
  if (found.cutOff > 0) {
    return "The JSON document is cut off before its end, as a log's size limit or a cancelled job leaves it. Send the whole file, or use ansible.posix.jsonl or driftsift's plugin, which keep what a killed job did.";
  }
  const isJson = found.values.length > 0;
  if (!isJson && READABLE_LOG.test(text)) {
    return `This is Ansible's readable log: the JSON callback was not switched on. ${SWITCH_ON}`;
  }
  const error = text.search(ANSIBLE_ERROR);
  if (error >= 0) {
    const quoted = quote(text.slice(error, error + 20 * MAX_QUOTE), isJson);
    const remedy = /callback/i.test(quoted)
      ? "Install the callback with `ansible-galaxy collection install ansible.posix`, or use `driftsift run`."
      : "Fix that and run it again.";
    return `Ansible stopped on an error, and no play ran: "${quoted}". ${remedy}`;
  }
  if (/"(?:plays|results)": ?\[\s{0,20}\]|"playbook_on_start"|"driftsift": ?1,/.test(text)) {
    return "The output holds no play: Ansible stopped before the first one. Read the job's log for the reason.";
  }
  if (/"stats": ?\{/.test(text) && /"(?:task|unreachable)": ?[{\d]/.test(text)) {
    return "The start of the output is cut off, as when a log keeps only its last lines. Send the whole file.";
  }
  if (/^(?:PK.{2}|BZh\d|.7zXZ|\(.\/.)/s.test(text) && text.slice(0, 200).includes("\uFFFD")) {
    return "This is an archive, and gzip is the only compression that is read. Unpack it and send the file inside.";
  }
  if (/^@?[\w./-]{1,200}\.(?:jsonl?|log|gz|txt)\s*$/.test(text)) {
    return "The input is a file's name, not its content. With curl, put @ before the name: --data-binary @run.json.";
  }
  return `The input is not Ansible callback output${isJson ? ": it is JSON, but holds no plays or events" : ""}. ${SWITCH_ON}`;
}

/** The error's first line, without secrets. Later lines quote the playbook. */
function quote(text: string, insideJson: boolean): string {
  const [line = ""] = text.split(insideJson ? /\\u001b|\\[rn]|(?<!\\)"/ : /[\r\n]/, 1);
  const redacted = createRedactor({ key: randomUUID() })
    .text(insideJson ? line.replaceAll('\\"', '"') : line)
    .replace(new RegExp(redactionMarker, "g"), "[redacted]");
  return nameOf(redacted.length > MAX_QUOTE ? `${redacted.slice(0, MAX_QUOTE)}…` : redacted.trim());
}
