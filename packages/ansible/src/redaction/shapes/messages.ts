// What programs print when they have made a secret.
import { pattern, type Shape } from "./shape.ts";

const inLinesAnyCase = pattern("im");
const HINTS = ["password ", "passphrase ", "token ", "secret ", " key "];
const SPEAKS_OF_SECRET = String.raw`(?<![^\s])(?:password|passphrase|token|secret|(?<=(?:api|unseal|recovery|access) )key) `;
const LAST_WORD = String.raw`([^\s=:]{8,200}={0,2})[ \t]{0,80}\r?$`;

export const MESSAGES: readonly Shape[] = [
  {
    example: "A temporary password was made for root@localhost: §",
    hints: HINTS,
    nameClass: "possible",
    reach: 0,
    pattern: inLinesAnyCase`${SPEAKS_OF_SECRET}(?!(?:id|name|file|path|accessor|user|owner|fingerprint)\b)[^\n:]{1,80}: {1,20}${LAST_WORD}`,
  },
  {
    example: "Password of the user bob was reset.\nNew value: §",
    hints: HINTS,
    nameClass: "possible",
    reach: 3,
    pattern: inLinesAnyCase`${SPEAKS_OF_SECRET}[^\n]{1,100}[.:]\r?\n\s{0,80}(?:(?:new )?value: {1,20})?(?![#;])${LAST_WORD}`,
  },
];
