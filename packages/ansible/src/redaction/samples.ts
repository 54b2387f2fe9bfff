import { isOrdinary } from "./known-secrets.ts";
import { looksScrambled } from "./looks.ts";
import type { Span } from "./markers.ts";

const STAND_IN = /^(?:pass(?:word|wd)?|secret|token)$/i;
const IN_COMMENT = /(?:^|\n)[ \t+-]*(?:#|;|\/\/|-- )[^\n]*$/;
const MAX_LINE_LEAD = 300;

/**
 * Whether a secret is only a sample, as in `# password = admin`. It is hidden where it stands. Hiding every `admin` in
 * the file as well would hide the settings that are in force.
 */
export function isSample(text: string, [start, end]: Span): boolean {
  const secret = text.slice(start, end);
  if (!isOrdinary(secret) || looksScrambled(secret)) return false;
  return STAND_IN.test(secret) || IN_COMMENT.test(text.slice(Math.max(0, start - MAX_LINE_LEAD), start));
}
