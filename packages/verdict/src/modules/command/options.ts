export interface Options {
  readonly flags: string;
  readonly values: Readonly<Record<string, string | undefined>>;
  readonly operands: readonly string[];
}

const longOptions: Readonly<Record<string, string>> = {
  "--parents": "-p",
  "--recursive": "-R",
  "--force": "-f",
  "--symbolic": "-s",
  "--yes": "-y",
  "--verbose": "-v",
};

/** Null if it has an option that is in neither list. */
export function optionsOf(words: readonly string[], flagLetters: string, valueLetters = ""): Options | null {
  const rest = words.map((word) => longOptions[word] ?? word);
  const options = { flags: "", values: {} as Record<string, string | undefined>, operands: [] as string[] };
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flags = "", letter, value] =
      new RegExp(`^-([${flagLetters}v]*)(?:([${valueLetters}])(.*))?$`).exec(word) ?? [];
    if (!word.startsWith("-")) options.operands.push(word);
    else if (!flags && !letter) return null;
    options.flags += flags;
    if (letter) options.values[letter] = value || rest.shift();
  }
  return options;
}
