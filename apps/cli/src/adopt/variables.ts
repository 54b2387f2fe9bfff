// Gives a variable the edited value, where that changes nothing else.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CannotEdit } from "../checkout/edit.ts";
import { installedAt, roleFolderOf } from "../checkout/origin.ts";
import { type Definition, definitionsOf, places } from "../checkout/variables.ts";
import { YamlValue } from "../checkout/yaml-value.ts";
import { inert, setHostVariable } from "./host-variables.ts";
import { readersOf } from "./readers.ts";
import type { Site } from "./site.ts";
import { UNKNOWN } from "./text/adopt-text.ts";
import type { CarriedValue } from "./text/carried-values.ts";
import { carrierOf } from "./text/carrier.ts";
import { jinjaString } from "./text/host-test.ts";

/** `uses` of it are in `file`. */
export interface Setting extends Pick<CarriedValue, "value" | "old" | "hasDefault" | "uses"> {
  readonly name: string;
  readonly file: string;
}

const ANSIBLES_OWN =
  /^(ansible_|inventory_|template_|role_(name|path)$|(hostvars|groups|group_names|playbook_dir|omit|item)$)/;

const isLoaded = ({ draft }: Site, file: string) =>
  /(^|\/)vars\//.test(file) ||
  draft.files().some((other) => /\.ya?ml$/.test(other) && draft.fileAt(other) && loads(draft.read(other) ?? "", file));
const loads = (text: string, file: string) =>
  /vars_files|include_vars/.test(text) &&
  (text.includes(basename(file)) || text.includes(`${file.split("/").at(-2)}/`));

/** Another playbook's variables, or a scenario's for tests, are not in force. */
function mayHold(site: Site, { place, written: { file } }: Definition): boolean {
  if (file === site.task().file || file === site.playFile) return true;
  if (/(^|\/)(molecule|tests?)\//.test(file)) return false;
  if (place === "play vars" || place === "role params") return roleFolderOf(site.draft, file) !== undefined;
  return place !== "vars file" || isLoaded(site, file);
}

const beatsHostVars = ({ place }: Definition) => places.indexOf(place) > places.indexOf("host_vars");
const spelt = (value: unknown) => JSON.stringify([value].flat().map(String));
const gave = ({ written }: Definition, old: unknown) =>
  String(old).includes(UNKNOWN) || spelt(written.value) === spelt(old);

/** The value in Jinja, if it then prints as it did. Older releases turn a number into text, and text like a list into one. */
function asDefault(value: unknown): string | undefined {
  if (Array.isArray(value)) {
    const items = value.map(asDefault);
    return items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
  }
  if (typeof value === "string")
    return /^(?![[{]|True$|False$)[^"'\\{}%\p{Cc}]*$/u.test(value) ? jinjaString(value) : undefined;
  return typeof value === "boolean" || Number.isSafeInteger(value) ? String(value) : undefined;
}

/** `host_vars` would lose to this definition, so it is made to ask them first. */
function deferToHost(site: Site, definition: Definition, { name, value, old }: Setting): void {
  const { written, place } = definition;
  const fallback = asDefault(written.value);
  const isOctal =
    written instanceof YamlValue && typeof written.value === "number" && written.spelling !== String(written.value);
  const isMode = typeof written.value === "number" && /^0\d+$/.test(String(value));
  const override = `${name}_override`;
  const staysTheSame =
    fallback !== undefined && !isOctal && !isMode && !(written instanceof YamlValue && written.isUnsafe);
  if (!gave(definition, old) || !staysTheSame || readersOf(site.draft, override, site.task().file).size > 0)
    throw new CannotEdit(`\`${name}\` is set in ${place} (${written.file}:${written.line}), which beat host_vars`);
  site.draft.apply(written.set(`{{ ${override} | default(${fallback}) }}`));
  const file = setHostVariable(site.draft, site.home, site.host, override, value);
  site.note(
    `Set \`${override}\` in ${file}. \`${name}\` in ${written.file} would beat host_vars, so it now reads that first.`,
  );
}

function setEverywhere(site: Site, definitions: readonly Definition[], { name, value, old }: Setting): void {
  const isOthers = ({ place, owner }: Definition) =>
    (place === "host_vars" || place === "inventory host") && owner !== site.host;
  const written = definitions.find((each) => gave(each, old) && !isOthers(each))?.written;
  if (!written && definitions.some((each) => isDeepStrictEqual(each.written.value, value))) return;
  if (!written || installedAt(site.draft, written.file))
    throw new CannotEdit(`\`${name}\` does not get its value in your own files`);
  site.draft.apply(written.set(inert(value)));
  site.note(`Set \`${name}\` in ${written.file}.`);
}

/** Tests of the variable that come out the same for the new value as for the old. */
function unmovedTests({ name, value, old, hasDefault }: Setting): RegExp | undefined {
  if (hasDefault) return undefined;
  const isFilled = (each: unknown) => (Array.isArray(each) ? each.length > 0 : Boolean(each));
  const whetherFilled = `(?<=\\b(?:if|and|or|not)\\s)${name}(?:\\s*\\|\\s*length(?:\\s*>\\s*0)?)?(?=\\s+(?:and|or)\\b|$)`;
  const staysFilled = isFilled(old) && isFilled(value) && typeof old === typeof value;
  const tests = [`\\b${name}\\s+is\\s+(?:not\\s+)?(?:(?:un)?defined|none)\\b`, ...(staysFilled ? [whetherFilled] : [])];
  return new RegExp(tests.join("|"), "g");
}

/** A clause that says why a new value of the variable would not do, or would do more. */
function obstacleTo(site: Site, setting: Setting, definitions: readonly Definition[]): string | undefined {
  const { name, file, uses, hasDefault } = setting;
  const { tasks, extraVariables } = site.outline;
  const isSetByRun = tasks.some(
    ({ registers, facts }) => registers === name || (facts.includes(name) && definitions.length === 0),
  );
  if (ANSIBLES_OWN.test(name) || isSetByRun) return "is not the inventory's to set";
  if (extraVariables.includes(name)) return "is an extra variable, which beats every file";
  // It may be a fact, or come from a vault.
  if (definitions.length === 0 && !hasDefault) return "is set in no file that can be read";
  if (definitions.some(({ written }) => written instanceof YamlValue && written.isVaulted)) return "is kept in a vault";
  const readers = readersOf(site.draft, name, site.task().file, unmovedTests(setting));
  const [reader] = [...readers].find(([other, count]) => count > (other === file ? uses : 0)) ?? [];
  return reader && `is also read ${reader === file ? "elsewhere " : ""}in ${reader}, where the edit was not made`;
}

/** A role's way of giving a default that depends on the system. Any value of the host's own comes first. */
const onlyFillsGap = ({ place, task }: Definition, name: string) =>
  place === "set_fact" &&
  [task?.keyword("when")?.value]
    .flat()
    .some((test) => new RegExp(`^${name} is (not defined|undefined)$`).test(String(test)));

/** The variable whose value a definition only passes on. */
function passedOnBy({ written }: Definition) {
  const expression = /^\{\{(.*)\}\}$/s.exec(written.text?.value ?? "")?.[1]?.trim() ?? "";
  const source = /\|\s*(?!d(efault)?\b)\w|\sif\s/.test(expression) ? undefined : carrierOf(expression);
  return source?.path.includes(".") ? undefined : source;
}

/** Throws `CannotEdit` with a clause that says why the variable cannot carry the edit. */
export function setVariable(site: Site, setting: Setting, followed: readonly string[] = []): void {
  const { name } = setting;
  const definitions = definitionsOf(site.draft, name, site.task()).filter((each) => mayHold(site, each));
  const obstacle = followed.includes(name) ? "is defined by itself" : obstacleTo(site, setting, definitions);
  if (obstacle) throw new CannotEdit(`\`${name}\` ${obstacle}`);

  const [strongest, ...rivals] = definitions.filter((each) => beatsHostVars(each) && !onlyFillsGap(each, name));
  const source = strongest && rivals.length === 0 ? passedOnBy(strongest) : undefined;
  if (strongest && source && !(site.everywhere && source.hasDefault)) {
    const next = { name: source.path, file: strongest.written.file, uses: 1, hasDefault: source.hasDefault };
    setVariable(site, { ...setting, ...next }, [...followed, name]);
  } else if (site.everywhere) setEverywhere(site, definitions, setting);
  else if (rivals.length > 0) throw new CannotEdit(`\`${name}\` is set in several places that beat host_vars`);
  else if (strongest) deferToHost(site, strongest, setting);
  else site.note(`Set \`${name}\` in ${setHostVariable(site.draft, site.home, site.host, name, setting.value)}.`);
}
