// Whether a word looks like a password, going by its characters alone.

/** Each letter, with those that commonly follow it in the words of documentation and config files. */
const FOLLOWERS = `a:bcdfgiklmnprstuvwxy b:aeilorsu c:acehiklorstuy d:abdeilmnorsu e:abcdefgilmnopqrstuvwxy f:aefilorstu
  g:aeghilnorsu h:aeiortu i:abcdefglmnoprstvxz j:e k:eis l:adeilopstuvy m:abeilmopsuy n:acdefgiklnostuvy
  o:abcdfgiklmnoprstuvwxy p:adehiloprstuy q:u r:acdefgiklmnoprstuvy s:acehiklmnopqstuwy t:acdefhilmoprstuy
  u:abcdegilmnprst v:aeio w:aehinors x:ceipt y:einps z:ae`;
const COMMON_PAIRS = new Set(
  FOLLOWERS.split(/\s+/).flatMap((row) => [...row.slice(2)].map((follower) => row[0] + follower)),
);
/** Over half the pairs of random letters are rare. Names such as `pgbadger` reach this share, but hardly any word does. */
const RARE_SHARE = 0.3;
/** Names in which the digits belong to a standard, and times. */
const TECHNICAL_WORD =
  /^\W?(?:X11|IPv[46]|TLSv1|SSLv[23]|SNMPv|NTLMv|Ed25519|PKCS|OAuth2|Base64|[AL]?GPL|BSD-|Apache-|Win(?:32|64|dows)|[a-z]{2}_[A-Z]{2}\.)|(?:SHA|AES|RSA|UTF|MD)-?\d/;
/** As `app.auth.hashers.Argon2Hasher` is. */
const CLASS_NAME = /^(?:[a-z][a-z\d]*\.){3,}(?:[A-Z]+[a-z]{2,}\d?)+[A-Z][a-z]{3,}$/;
/** As in `sunshine42`. The size of a key is no such number, and nor is that of a host, as in `worker01`. */
const WORD_AND_DIGITS = /^[A-Za-z][a-z]{4,}(?!0|(?:128|192|256|384|512|521|1024|2048|3072|4096)$)\d{2,4}[!?#$*]?$/;

function hasRarePairs(word: string): boolean {
  const letters = word.toLowerCase();
  let rare = 0;
  for (let at = 1; at < letters.length; at++) if (!COMMON_PAIRS.has(letters.slice(at - 1, at + 1))) rare++;
  return rare >= RARE_SHARE * (letters.length - 1);
}

/** Letters that spell nothing. Rare pairs also come of joining words, as in `VPNSubType`. */
export const looksScrambled = (value: string): boolean =>
  /^[a-z]{8,200}$/i.test(value) && !/^[A-Z]*(?:[A-Z][a-z]{2,})+$/.test(value) && hasRarePairs(value);

/** One word that mixes letters and digits, as few words of a sentence do. */
export const looksMadeUp = (value: string): boolean =>
  value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);

/** Capitals, small letters and digits in one word, or letters and digits that alternate. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 8 || !/\d/.test(value) || /\s/.test(value)) return false;
  if (/[a-z]/.test(value) && /[A-Z]/.test(value)) return !TECHNICAL_WORD.test(value) && !CLASS_NAME.test(value);
  return /^[a-z\d]{10,}$/i.test(value) && /\d[a-z]+\d+[a-z]/i.test(value) && !/^[\da-f]+$/i.test(value);
}

export function looksRandom(value: string): boolean {
  // Short hexadecimal values and those of 40 digits are key ids and fingerprints.
  if (/^(?:0x)?[\da-f]+$/i.test(value)) return /\d/.test(value) && value.length >= 32 && value.length !== 40;
  if (/:\/\/|^\.?\/\w+\/|^\$[A-Z_]+\/|^\w+=[^=]/.test(value)) return false;
  if (looksLikePassword(value) || /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^[\w+/]{14,}={1,2}$/i.test(value))
    return true;
  return /^[\w+/=:-]+$/.test(value) && /\d/.test(value) && /[a-z\d]{20}/i.test(value);
}

/** Like a password that a person chose, or one of letters only. So are some names, and so it takes a hint as well. */
export const looksWeak = (value: string): boolean =>
  looksScrambled(value) || (WORD_AND_DIGITS.test(value) && !TECHNICAL_WORD.test(value));

/** So plainly drawn from capitals, small letters and digits that it needs no hint. `Ubuntu2204ServerImage` is not. */
export function looksGenerated(word: string): boolean {
  if (!/^[A-Za-z\d]{16,48}$/.test(word)) return false;
  const capitalsInside = word.match(/[a-z\d][A-Z]/g)?.length ?? 0;
  return capitalsInside >= 2 && /[a-z]/.test(word) && !/[a-z]{7}/.test(word) && hasRarePairs(word.replace(/\d/g, ""));
}
