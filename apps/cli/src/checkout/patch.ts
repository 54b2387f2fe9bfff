import { structuredPatch } from "diff";
import type { Checkout } from "./checkout.ts";
import { type Edit, spliced } from "./edit.ts";

export interface FileChange {
  readonly file: string;
  /** Null for a new file. */
  readonly before: string | null;
  readonly after: string;
}

/** Throws `CannotEdit` if two edits overlap. */
export function changesOf(checkout: Checkout, edits: readonly Edit[]): FileChange[] {
  return [...new Set(edits.map(({ file }) => file))].sort().flatMap((file) => {
    const before = checkout.read(file) ?? null;
    const after = spliced(
      before ?? "",
      edits.filter((edit) => edit.file === file),
    );
    return after === before ? [] : { file, before, after };
  });
}

/** As git writes a name: quoted if it must be, and with a tab behind it if it has a space. */
function named(side: "a" | "b", file: string): { name: string; end: string } {
  const name = `${side}/${file}`;
  const escaped = name
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, (character) =>
      [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
    );
  return escaped === name ? { name, end: name.includes(" ") ? "\t" : "" } : { name: `"${escaped}"`, end: "" };
}

/** What `git apply` takes. */
export function patchOf(changes: readonly FileChange[]): string {
  const lines = changes.flatMap(({ file, before, after }) => {
    const [old, now] = [named("a", file), named("b", file)];
    const { hunks } = structuredPatch(file, file, before ?? "", after, "", "", { context: 3 });
    const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
    return [
      `diff --git ${old.name} ${now.name}`,
      ...(before === null ? ["new file mode 100644", "--- /dev/null"] : [`--- ${old.name}${old.end}`]),
      `+++ ${now.name}${now.end}`,
      ...hunks.flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}
