// The tables in docs/ that are made from the engine's own.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { placedResults, readRuns } from "@driftsift/ansible";
import { rulePages } from "../index.ts";
import { descriptions, moduleOf } from "../modules/index.ts";
import type { Description, Kind } from "../modules/module.ts";
import { stringOf } from "../modules/values.ts";

export function withTable(doc: string, name: string, table: string): string {
  const [open, close] = [`<!-- ${name} -->`, `<!-- end of ${name} -->`];
  if (!doc.includes(open)) throw new Error(`The doc has no ${open}`);
  return `${doc.slice(0, doc.indexOf(open))}${open}\n${table}\n${doc.slice(doc.indexOf(close))}`;
}

export const rulesTable = () =>
  [...new Set(rulePages.map(({ section }) => section))]
    .map((title) => {
      const rows = rulePages
        .filter(({ section }) => section === title)
        .map(({ id, when, verdict }) => `| \`${id}\` | ${when} | ${verdict} |`);
      return [`**${title}**`, "", "| Rule | When | Verdict |", "|---|---|---|", ...rows].join("\n");
    })
    .join("\n\n");

const histories = "fixtures/histories";

/** The modules that some recorded task ran, as opposed to skipped. */
function recordedModules(): Set<string> {
  const actions = readdirSync(histories, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".gz"))
    .flatMap((file) => readRuns(gunzipSync(readFileSync(join(histories, file)))).runs)
    .flatMap(placedResults)
    .flatMap(({ result }) => (result.status === "skipped" ? [] : (stringOf(result.data.action) ?? [])));
  return new Set(
    [...new Set(actions)].map(moduleOf).flatMap(({ described, shortName }) => (described ? shortName : [])),
  );
}

/** In the order of the table. */
const manages: Record<Kind, string> = {
  "whole-file": "A whole file",
  lines: "Lines of a file",
  path: "A path and its attributes",
  packages: "Packages",
  services: "A service",
  commands: "Whatever the command does",
  other: "What its arguments name",
  probe: "Nothing: it only looks",
  controller: "Nothing on the host",
};

function comparing({ kind, comparesFirst, actsEveryTime }: Description): string {
  if (kind === "probe" || kind === "controller") return "";
  if (!comparesFirst) return "not relied on";
  return actsEveryTime ? "unless forced" : "yes";
}

export function modulesTable(): string {
  const recorded = recordedModules();
  const spans = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(", ");
  const rowOf = (description: Description) => {
    const names = [...new Set(description.names.map((name) => moduleOf(name).shortName))];
    const family = description.namedLike ? `, and any that matches \`${description.namedLike.source}\`` : "";
    const seen = names.filter((name) => recorded.has(name));
    const cells = [
      spans(names) + family.replaceAll("|", "\\|"),
      manages[description.kind ?? "other"],
      comparing(description),
      seen.length === names.length ? "yes" : spans(seen) || "no",
    ];
    return `| ${cells.join(" | ")} |`;
  };
  const rows = Object.keys(manages).flatMap((kind) =>
    descriptions
      .filter((each) => (each.kind ?? "other") === kind)
      .map(rowOf)
      .toSorted(),
  );
  return ["| Modules | Manages | Compares first | In recorded runs |", "|---|---|---|---|", ...rows].join("\n");
}
