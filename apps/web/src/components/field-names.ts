/** Puts a field's label in place of the API's name for it, where the form has an input of that name. */
export function withLabels(refusal: string, form: HTMLFormElement | null): string {
  return refusal.replace(/`(\w+)(?:\.(\d+))?`/g, (asGiven, name: string, index?: string) => {
    const input = form?.elements.namedItem(name);
    // A required field's label ends in an asterisk.
    const label = input && "labels" in input && (input as HTMLInputElement).labels?.[0]?.firstChild?.textContent;
    if (!label) return asGiven;
    return index ? `Entry ${Number(index) + 1} of “${label}”` : `“${label}”`;
  });
}
