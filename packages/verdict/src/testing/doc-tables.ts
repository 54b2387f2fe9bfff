// The tables in docs/ that are made from the engine's own.
import { rulePages } from "../index.ts";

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
