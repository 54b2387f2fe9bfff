// Keys that say nothing themselves. What stands beside them tells whether their value is a secret.
import { objectOf } from "../json-values.ts";
import type { Json, JsonObject } from "../model.ts";
import { commandLine } from "./commands-and-output.ts";
import { coversStructure, isVague, type NameClass, rememberedClass } from "./secret-names.ts";
import { readsSecretFromStdin } from "./shapes/commands.ts";

/** `unit` is the result or loop item that `owner` is part of. Undefined leaves it to the key's own name. */
export type ClassBeside = (owner: JsonObject, unit: JsonObject) => NameClass | undefined;

/** In `{name: "DB_PASSWORD", value: …}` the name is data. */
const NAMING_KEYS =
  "name key option question setting param parameter variable attribute property macro_name macro regexp Name Key ParameterKey".split(
    " ",
  );
const ASKS_FOR_SECRET = /pass(?:word|phrase|code)|secret|token|\bpin\b/i;

/** The surest of what these names say. */
function telling(names: readonly (Json | undefined)[]): NameClass | undefined {
  const classes = names
    .map((name) => (typeof name === "string" && !/\s/.test(name) ? rememberedClass(name) : "plain"))
    .filter((nameClass) => nameClass !== "plain" && nameClass !== "public");
  return classes.find(coversStructure) ?? classes.find((each) => !isVague(each)) ?? classes[0];
}

/** The last element or attribute that an XPath names, and the texts that it compares with. */
function namesInXpath(xpath: Json | undefined): string[] {
  if (typeof xpath !== "string") return [];
  const end = xpath.slice(-300).replace(/\/(?:text\(\)|@?value)$/i, "");
  const compared = /['"]([^'"]+)['"]\]$/.exec(end)?.[1];
  return [
    end
      .replace(/\[[^[\]]*\]/g, "")
      .split("/")
      .at(-1) ?? "",
    compared ?? "",
  ];
}

const ofPair: ClassBeside = (owner) =>
  owner.vtype === "password" ||
  owner.type === "SecureString" ||
  owner.string_type === "SecureString" ||
  owner.masked === true
    ? "secret"
    : telling([...NAMING_KEYS.map((key) => owner[key]), ...namesInXpath(owner.xpath)]);

const ofData: ClassBeside = (owner, unit) =>
  owner.kind === "Secret" || /_secret$/.test(String(unit.action)) ? "secret" : ofPair(owner, unit);

const ofStdin: ClassBeside = (owner, unit) =>
  [unit.cmd, owner._raw_params, owner.cmd, owner.argv].some((command) =>
    readsSecretFromStdin.test(commandLine(command)),
  )
    ? "secret"
    : undefined;

/** As in `regexp: ^(password=).*` with `replace: \1hunter2`. */
const ofReplacement: ClassBeside = ({ regexp, replace, line }) =>
  typeof regexp === "string" && /^\\(?:1|g<\w+>)/.test(String(replace ?? line))
    ? telling([/^[^)]{0,200}/.exec(regexp)?.[0].replace(/\\[sSwWdDb]|\s/g, "")])
    : undefined;

/** Some services take a new password as the whole body of a request. */
const ofBody: ClassBeside = ({ url, body }) =>
  typeof url === "string" &&
  typeof body === "string" &&
  /password\/?$/i.test(url.slice(-10)) &&
  !/^\s*[{<]|=./.test(body)
    ? "secret"
    : undefined;

export const classesBeside: ReadonlyMap<string, ClassBeside> = new Map<string, ClassBeside>([
  ...["value", "Value", "values", "val", "macro_value", "ParameterValue"].map((key) => [key, ofPair] as const),
  ["data", ofData],
  ["stringData", ofData],
  ["stdin", ofStdin],
  ["body", ofBody],
  ["replace", ofReplacement],
  ["line", ofReplacement],
  // A dictionary's entry, such as `X11Forwarding`.
  ["key", (owner) => ("value" in owner ? "plain" : undefined)],
  ["answer", (owner) => (ASKS_FOR_SECRET.test(String(owner.prompt)) ? "secret" : undefined)],
  [
    "responses",
    (owner) => (ASKS_FOR_SECRET.test(Object.keys(objectOf(owner.responses)).join()) ? "secret" : undefined),
  ],
]);
