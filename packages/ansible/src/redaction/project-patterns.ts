import { RE2JS } from "re2js";
import type { Span } from "./markers.ts";

const MAX_PATTERN_LENGTH = 1000;

const compile = (pattern: string): RE2JS => RE2JS.compile(pattern, RE2JS.MULTILINE);

/** Why a project cannot use this pattern, or null if it can. */
export function patternProblem(pattern: string): string | null {
  if (pattern.length > MAX_PATTERN_LENGTH) return `A pattern may have up to ${MAX_PATTERN_LENGTH} characters.`;
  try {
    return compile(pattern).matches("")
      ? "The pattern matches empty text. Make it require at least one character."
      : null;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return `The pattern is not valid RE2 syntax, which has no lookaround or backreferences: ${reason}`;
  }
}

/** Finds each pattern's first group, or else its whole match. RE2 does not backtrack. */
export function projectPatterns(patterns: readonly string[]): (text: string, spans: Span[]) => void {
  const compiled = patterns.map(compile);
  return (text, spans) => {
    for (const pattern of compiled) {
      if (!pattern.test(text)) continue;
      const matcher = pattern.matcher(text);
      while (matcher.find()) {
        const group = pattern.groupCount() > 0 && matcher.start(1) >= 0 ? 1 : 0;
        spans.push([matcher.start(group), matcher.end(group)]);
      }
    }
  };
}
