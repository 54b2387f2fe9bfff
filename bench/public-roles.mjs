// Where other people's roles put a secret: their templates and commands, roughly rendered without Ansible.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseAllDocuments, visit } from "yaml";

const EXPRESSION = /\{\{.*?\}\}/g;
/** A variable that its author named a secret, with no filter that would change it. */
const SECRET_VARIABLE =
  /^\{\{-? *[\w.]*(?:password|passwd|passphrase|[_.]pass|secret|token|psk|(?:api|secret)_?key) *(?:\| *(?:quote|to_json|string|trim|mandatory|urlencode|d(?:efault)?\([^()]*\)) *)*-?\}\}$/i;
/** As in `use_token` and `require_password`. */
const SWITCH = /[ _.](?:use|enable|allow|require|disable|has|is|no|update|force|ask)_/i;
const COMMAND_KEY = /^(?:ansible\.builtin\.)?(?:shell|command|raw|cmd)$/;

/** @param {string} expression */
function rendered(expression) {
  const value = SECRET_VARIABLE.test(expression) && !SWITCH.test(expression) ? "§" : "{{ other }}";
  return /to_json/.test(expression) ? `"${value}"` : value;
}

/** A secret becomes `§`, and any other value `{{ other }}`. Every branch of a condition is kept. */
const render = (/** @type {string} */ source) =>
  source
    .replaceAll("§", "")
    .replace(/\{#.*?#\}\n?|\{%.*?%\}\n?/gs, "")
    .replace(EXPRESSION, rendered);

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

/** @param {string} folder */
export const templatesIn = (folder) =>
  filesIn(folder)
    .filter((path) => path.endsWith(".j2") || path.includes("/templates/"))
    .map((path) => ({ dest: `/etc/app/${basename(path, ".j2")}`, text: render(readFileSync(path, "utf8")) }))
    .filter(({ text }) => !text.includes("\0"));

/** @param {string} folder */
export function commandsIn(folder) {
  /** @type {string[]} */
  const commands = [];
  for (const path of filesIn(folder).filter((each) => /\.ya?ml$/.test(each))) {
    for (const document of parseAllDocuments(readFileSync(path, "utf8"))) {
      visit(document, {
        Pair(_, { key, value }) {
          if (COMMAND_KEY.test(String(key))) commands.push(render(String(value)));
        },
      });
    }
  }
  return commands;
}
