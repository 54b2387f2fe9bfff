/**
 * What a name says of its value. "secret": it is one, and so is all below it. "likely": a text is one.
 * "possible": it is one if it looks random. "plain": nothing. "public": it is none, even inside a secret structure.
 */
export type NameClass = "secret" | "likely" | "possible" | "plain" | "public";

const words = (list: string) => new Set(list.split(" "));

/** Every name that is not plain or public holds one of these. */
export const NAME_HINT =
  /pass|pw|secret|token|key|auth|cred|psk|cookie|salt|community|pin\b|jwt|bearer|session|sig\b|signature|webhook/i;

const SECRET_WORD =
  /(?:passwords?|passwd|passphrases?|passcode|passwort|secrets?|token|credentials?|(?:api|access|secret|private|priv|auth|master|license|shared|account)key)$|^(?:pass|pwd?|psk|creds|authorization|jwt|bearer|masterauth|r[ow]community|(?:require|db|root|admin|user|ssh|bind|auth|priv|smtp|sql|mysql|pg|store|key|ldap|proxy|ftp|mail)(?:pass|pwd?))$/;
const KEY_QUALIFIERS = words(
  "api access secret private priv auth master license licence shared preshared account encryption encrypt crypt decryption signing app application client session unseal activation subscription hmac jwt cipher storage admin recovery integration routing deploy",
);
const POSSIBLE_WORDS = words("key keys tokens auth cookie salt community pin session sessionid sig signature webhook");
/** As a name's last word, these say that the value describes a secret and is not one. */
const DESCRIBING_WORDS = words(
  "file files filename path paths dir directory folder name names username user users login owner group id ids uid gid url uri endpoint host hosts port type types kind method methods mode state status version length len size bits min max count age days ttl timeout lifetime expiry expires expire expiration interval policy authentication enabled enable disabled required lock locked prompt command cmd program helper provider backend driver store format algorithm scheme encryption complexity history attempts retries tries warn time date at ref label field attribute header source src dest arch release origin description comment region namespace email fingerprint changed update reset rotation regex regexp check cache plugin scope issuer audience service target socket maps",
);
const NOT_SECRET =
  /^(?:update_password|.*nopasswd|.*(?:public|pub)_?key.*|(?:proxy|fastcgi|uwsgi|scgi|grpc|memcached|first|second)_pass|(?:getent|base)_passwd)$/;
const MAX_NAME_LENGTH = 200;

export function classOfName(name: string): NameClass {
  const parts = name
    .slice(-MAX_NAME_LENGTH)
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  const last = parts.at(-1) ?? "";
  if (NOT_SECRET.test(parts.join("_"))) return "public";
  if (/^(?:secret_id|.*_secret_id)$/.test(parts.join("_"))) return "possible";
  if (DESCRIBING_WORDS.has(last)) return /webhook_ur[li]$/.test(parts.join("_")) ? "likely" : "public";
  if (!NAME_HINT.test(name)) return "plain";
  const isSecretAt = (word: string, index: number) =>
    SECRET_WORD.test(word) || (/^keys?$/.test(word) && KEY_QUALIFIERS.has(parts[index - 1] ?? ""));
  if (isSecretAt(last, parts.length - 1)) return "secret";
  if (parts.some(isSecretAt) || /(?:snmp_community|erlang_cookie|^(?:set_)?cookie)$/.test(parts.join("_")))
    return "likely";
  return POSSIBLE_WORDS.has(last) || last.endsWith("key") ? "possible" : "plain";
}

const SETTING =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|always|never|on_create|enabled?|disabled?|required|requisite|sufficient|optional|include|substack|prompt|auto|omit|present|absent|(?:files|compat)(?: .*)?|prohibit-password|without-password|md5|scram-sha-256|sha512|yescrypt|[x01]|[*!]+|[^\p{L}\p{N}]{0,2})$/iu;
const PLACEHOLDER =
  /^(?:VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|NOT_LOGGING_PA[A-Z]+|\$REDACTED\$|\{\{.*\}\}|\$\{[\w.]+\}|\$[A-Z_][A-Z_\d]*|\$\(.*|%\(\w+\)s|<[a-z _-]+>|__omit_place_holder__\w+)$/;
const PATH =
  /^(?:(?:file|hash|lmdb):(?:\/\/)?)?(?:(?:~|\.\.?|\/(?:etc|var|opt|usr|home|root|srv|run|tmp|mnt|data|dev|s?bin|lib|builds?|app))(?:\/[\w.@+-]*)*|(?:\/[\w.@-]+)+\.[a-z]{2,6}|(?:\/[a-z][a-z\d._-]*){2,}|[\w./-]+\.(?:pem|key|crt|pub|gpg|asc))$/;
const PUBLIC_KEY = /^(?:ssh-|ecdsa-|sk-)[\w@.-]+ |^-----BEGIN (?:PGP )?(?:PUBLIC|CERTIFICATE)/;

/** Whether a value is evidently no secret, whatever its name: a switch, a placeholder, a path or a public key. */
function isHarmless(value: string): boolean {
  if (PUBLIC_KEY.test(value)) return true;
  return value.length <= 300 && (SETTING.test(value) || PLACEHOLDER.test(value) || PATH.test(value));
}

/** One word that mixes letters and digits, as few words of a sentence do. */
export const looksMadeUp = (value: string): boolean =>
  value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);

function looksRandom(value: string): boolean {
  if (value.length < 12 || !/^[\w+/=:-]+$/.test(value) || !/\d/.test(value)) return false;
  // Short hexadecimal values and those of 40 digits are key ids and fingerprints.
  if (/^(?:0x)?[\da-f]+$/i.test(value)) return value.length >= 32 && value.length !== 40;
  return (/[a-z]/.test(value) && /[A-Z]/.test(value)) || /[a-z\d]{20}/i.test(value);
}

export function isSecretValue(nameClass: NameClass, value: string): boolean {
  if (nameClass === "plain" || nameClass === "public" || isHarmless(value)) return false;
  if (nameClass === "likely") return !/^\d{1,5}[smhd]?$/.test(value);
  return nameClass === "secret" || looksRandom(value);
}
