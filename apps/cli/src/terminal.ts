import picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(wanted && !NO_COLOR);
}

/** Text from a run on one line, in which neither a terminal nor a CI system finds a command. */
export function printable(text: string): string {
  return text
    .replace(/[^\t\P{Cc}]|[\u2028-\u202e\u2066-\u2069]/gu, (character) =>
      character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(/##(vso)?\[/g, "##$1 [")
    .replace(/^(\s*):(?=:)/, "$1: ");
}

/** A reader such as `head` may close the pipe early. The exit status still counts. */
export function print(text: string): void {
  process.stdout.on("error", () => {}).write(text);
}

/** Node makes a pipe non-blocking for all who share it, and Ansible refuses to start on such a one. */
export function keepStandardErrorBlocking(): void {
  (process.stderr as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
}

export function warn(message: string): void {
  const clearProgress = process.stderr.isTTY ? "\r\x1b[K" : "";
  process.stderr.write(`${clearProgress}${colorsFor(process.stderr).yellow("driftsift:")} ${printable(message)}\n`);
}

const BAR_WIDTH = 24;

/** A bar on a terminal, and a line for each tenth in a log. */
export function showProgress(done: number, total: number): void {
  if (total < 2) return;
  if (process.stderr.isTTY) {
    const bar = "█".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`\r\x1b[K${done < total ? `${bar} ${done}/${total} files` : ""}`);
  } else if (total >= 10 && done > 0 && Math.floor((done * 10) / total) > Math.floor(((done - 1) * 10) / total)) {
    warn(`${done}/${total} files`);
  }
}
