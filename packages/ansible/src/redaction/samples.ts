// A sample, as in `# password = admin`, is hidden where it stands. Hiding every `admin` in the file as well would hide
// the settings that are in force. Any other word in a comment may be a real password.
import type { Span } from "./markers.ts";

const STAND_IN = /^(?:pass(?:word|wd)?|secret|token)$/i;
const STOCK_WORDS = new Set(
  `admin administrator root user username guest test demo example sample default changeme changeit pass password passwd
  secret token public private postgres mysql ansible that this from with when because must should option flag`.split(
    /\s+/,
  ),
);
const IN_COMMENT = /(?:^|\n)[ \t+-]*(?:#|;|\/\/|-- )[^\n]*$/;
const MAX_LINE_LEAD = 300;

/** Whether a secret stands where a sample would. It is one if it is also a stock word, or the software's name. */
export function mayBeSample(text: string, [start, end]: Span): boolean {
  const secret = text.slice(start, end);
  if (!/^[A-Z]?[a-z]{1,20}$/.test(secret)) return false;
  return STAND_IN.test(secret) || IN_COMMENT.test(text.slice(Math.max(0, start - MAX_LINE_LEAD), start));
}

/** What manuals give as a password, or the next word of a sentence, as in "--password must be given". */
export const isStockWord = (word: string): boolean => STOCK_WORDS.has(word.toLowerCase());

/** As `grafana` is in /etc/grafana/grafana.ini. */
export const namesSoftware = (word: string, paths: readonly string[]): boolean =>
  paths.some((path) =>
    path
      .slice(-MAX_LINE_LEAD)
      .split(/[^a-z]+/i)
      .includes(word),
  );
