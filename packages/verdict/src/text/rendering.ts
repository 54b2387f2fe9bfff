const squeezed = (text: string) => text.replace(/\s+/g, "");

/** Whether some values of its variables could turn a template into this text. White space does not count. */
export function couldRenderAs(template: string, rendered: string): boolean {
  // What stands between statements may be left out or repeated.
  const [first = "", ...rest] = template.split(/\{%.*%\}|\{\{.*?\}\}|\{#.*?#\}/s).map(squeezed);
  const text = squeezed(rendered);
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
