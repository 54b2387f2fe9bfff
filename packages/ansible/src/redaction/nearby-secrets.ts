import { looksLikePassword } from "./looks.ts";
import { MASK, type Span } from "./markers.ts";
import { isSecretValue } from "./secret-names.ts";

/** Words that announce a secret, in a syntax that no shape knows. */
export const ANNOUNCING_WORDS = ["pass", "secret", "token", "auth", "cred", "communit", "login", "key", "psk", "pwd"];

const ANNOUNCEMENT =
  /(?:pass(?:word|wd|phrase|code)s?|secrets?|token|auth|authenticat(?:e|ion)|credentials?|creds|community|login|psk|pwd|(?<![a-z])(?:pass|key))(?![a-z])/gi;
/** What follows these is public, however random it looks. */
export const PUBLIC =
  /\b(?:ssh-(?:rsa|dss|ed25519)|ecdsa-sha2|sk-ssh|DKIM1|DNSKEY)|pub(?:lic)?[ _-]?key|fingerprint|SHA256:/i;
const WORD = /(?<=[\s'"(,>])[^\s'"(),;<>]{8,200}(?<!\\)(?=[\s'"),;<\\]|$)/g;
const REACH = 120;

/** Finds words that look like a password, on the line of a word such as `password` and soon after it. */
export function findNearbySecrets(text: string, spans: Span[]): void {
  ANNOUNCEMENT.lastIndex = 0;
  for (let found = ANNOUNCEMENT.exec(text); found; found = ANNOUNCEMENT.exec(text)) {
    const from = ANNOUNCEMENT.lastIndex;
    const [rest = ""] = text.slice(from, from + REACH + 201).split(/[\r\n]|\\n/, 1);
    ANNOUNCEMENT.lastIndex = from + Math.min(rest.length, REACH);
    if (!/\d/.test(rest) || PUBLIC.test(text.slice(Math.max(0, found.index - 8), from) + rest)) continue;
    for (const { 0: word, index } of rest.matchAll(WORD)) {
      // A setting has its own name to go by, and so has a path or an address.
      if (index > REACH || word.includes(MASK) || /^[-$%{[]|=[^=]|:\/\/|^\S{0,2}[/\\]|\.[a-z]{2,5}$/.test(word))
        continue;
      if (looksLikePassword(word) && isSecretValue("secret", word))
        spans.push([from + index, from + index + word.length]);
    }
  }
}
