const units: Readonly<Record<string, number>> = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };
const flags: Readonly<Record<string, string>> = { yes: "1", on: "1", true: "1", no: "0", off: "0", false: "0" };

function canonicalWord(word: string): string {
  const size = /^(\d+(?:\.\d+)?)([kmgt])?i?b?$/.exec(word);
  if (size) return String(Number(size[1]) * (units[size[2] ?? ""] ?? 1));
  if (Object.hasOwn(flags, word)) return flags[word] ?? word;
  return word.replace(/^(cap_|docker\.io\/(library\/)?)/, "").replace(/(:latest|:rw|\/tcp|\/32|\/|\.)$/, "");
}

/** Whether two values mean the same: apart from case, quotes, type, order, units and defaults spelled out. */
export function meansTheSame(a: string | null, b: string | null): boolean {
  if (Math.max(a?.length ?? 0, b?.length ?? 0) > 100_000) return false;
  const canonical = (value: string | null) =>
    (value ?? "")
      .toLowerCase()
      .split(/[\s"',[\]{}]+/)
      .filter((word) => word && word !== "null" && word !== "none")
      .map(canonicalWord)
      .sort()
      .join(" ");
  return canonical(a) === canonical(b);
}
