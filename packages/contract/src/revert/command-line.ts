// Names from a run, written so that a shell and Ansible take each for just that name.

const hexEscape = (character: string) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export const shellLine = (words: readonly string[]) => words.map(shellWord).join(" ");

/** A name that Ansible would split, or read as a wildcard, an exclusion or a file, becomes a regular expression. */
function patternOf(host: string): string {
  if (!/^[!&@~]|[*?[\],:\s\p{Cc}]/u.test(host)) return host;
  return `~^${host.replace(/[^\w\u{a0}-\u{10ffff}-]/gu, hexEscape)}$`;
}

/** The value of `--limit` that matches these hosts and no other. */
export const limitOf = (hosts: readonly string[]) => hosts.map(patternOf).join(",");

/** A value that starts with a dash would be taken for a flag. */
export const option = (flag: string, value: string) => (value.startsWith("-") ? [`${flag}=${value}`] : [flag, value]);
