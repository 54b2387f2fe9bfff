// Sets a variable for one host, in the place that wins among those of the inventory.
import { dirname, join } from "node:path";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { definitionsOf } from "../checkout/variables.ts";
import { Unsafe } from "../checkout/yaml-scalar.ts";
import { YamlValue } from "../checkout/yaml-value.ts";
import type { Draft } from "./draft.ts";
import type { Home } from "./inventory.ts";
import { looksLikeJinja } from "./text/adopt-text.ts";

/** Ansible renders a variable's value, so text from a host that looks like Jinja is marked as never to be. */
export function inert(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inert);
  return typeof value === "string" && looksLikeJinja(value) ? new Unsafe(value) : value;
}

/** In the order in which Ansible reads them. Of a folder and a file of one name, it reads only the first that it finds. */
function filesOf(draft: Draft, folder: string, host: string): string[] {
  const base = join(folder, "host_vars", host);
  const path = ["", ".yml", ".yaml", ".json"]
    .map((ending) => base + ending)
    .find((each) => draft.has(each) || draft.fileAt(each));
  if (!path) return [];
  const file = draft.fileAt(path);
  if (file) return [file];
  const inside = [...draft.filesUnder(path), join(path, "vars.yml")].filter((each) =>
    /\/[^./][^/]*\.(ya?ml|json)$|\/[^./~]+$/.test(each),
  );
  const read = [...new Set(inside)].sort().flatMap((each) => draft.fileAt(each) ?? []);
  const isOpen = (each: string) =>
    !/vault|secret/.test(each.slice(path.length)) && !draft.read(each)?.startsWith("$ANSIBLE_VAULT");
  const open = read.filter(isOpen);
  return open.length > 0
    ? open
    : [join(path, inside.length > 1 && draft.has(join(path, "vars.yml")) ? "adopted.yml" : "vars.yml")];
}

function put(draft: Draft, file: string, name: string, value: unknown): void {
  const text = draft.read(file);
  const json = file.endsWith(".json") && text ? attemptJson(text) : undefined;
  if (!json || !text) {
    const root = YamlValue.rootOf(draft.yaml(file));
    if (root.get(name)?.isVaulted) throw new CannotEdit(`${name} is encrypted in ${file}.`);
    draft.apply(root.put({ [name]: value }));
    return;
  }
  const tagged = (each: unknown): unknown =>
    each instanceof Unsafe ? { __ansible_unsafe: each.text } : Array.isArray(each) ? each.map(tagged) : each;
  const written = JSON.stringify({ ...json, [name]: tagged(value) }, null, /\n([ \t]+)/.exec(text)?.[1]);
  draft.apply([{ file, from: 0, to: text.trimEnd().length, text: written }]);
}

function attemptJson(text: string): object | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An INI inventory reads its values as Python would, so only these are sure to stay what they are. */
const isPlainWord = (value: unknown) =>
  typeof value === "number" || (typeof value === "string" && /^(?!(True|False|None)$)[A-Za-z/][\w./-]*$/.test(value));

/** Answers the file that now has it. */
export function setHostVariable(draft: Draft, home: Home, host: string, name: string, given: unknown): string {
  const value = inert(given);
  const onItsLine = definitionsOf(draft, name).filter(
    ({ place, owner, written }) => place === "inventory host" && owner === host && home.own.includes(written.file),
  );
  const [playFolder = "."] = home.folders;
  // Ansible reads the playbook's own `host_vars` for every inventory.
  const isShared = (folder: string) => home.namesakes.some((file) => folder === playFolder || dirname(file) === folder);
  const canBeFile = !/^\.|[/\0]/.test(host);
  const places = canBeFile ? home.folders.map((folder) => ({ folder, files: filesOf(draft, folder, host) })) : [];
  const defines = (file: string) => attempt(() => YamlValue.rootOf(draft.yaml(file)).get(name)) instanceof YamlValue;
  const winner = places.find(({ files }) => files.some(defines));

  const [line] = onItsLine;
  if (!winner && line && onItsLine.length === 1 && (line.written instanceof YamlValue || isPlainWord(value))) {
    if (!(draft.atomically(() => draft.apply(line.written.set(value))) instanceof CannotEdit)) return line.written.file;
  }
  const free = places.filter(({ folder }) => !isShared(folder));
  const place =
    winner ??
    free.findLast(({ files }) => files.length > 0) ??
    free.findLast(({ folder }) => draft.has(join(folder, "host_vars"))) ??
    free.at(-1);
  if (!place || isShared(place.folder))
    throw new CannotEdit(
      canBeFile
        ? `${home.namesakes[0]} has another ${host}, which would read the same host_vars.`
        : `No file can be named after ${host}.`,
    );
  const usual = place.files.find((file) => /\/(main|vars)\.ya?ml$/.test(file)) ?? place.files[0];
  const file = place.files.findLast(defines) ?? usual ?? join(place.folder, "host_vars", `${host}.yml`);
  put(draft, file, name, value);
  return file;
}
