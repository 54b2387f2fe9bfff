/** In the pattern, `*` stands for any text. */
export function matches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  let from = name.startsWith(first) ? first.length : -1;
  for (const part of rest) from = from < 0 || !name.includes(part, from) ? -1 : name.indexOf(part, from) + part.length;
  return from >= 0 && name.slice(from).endsWith(last);
}
