import { type DescribedKind, isDescribedKind, isOfKind, kindDescribedBy } from "./described-values.ts";
import { looksRandom, looksWeak } from "./looks.ts";

/**
 * What a name says of its value. "secret": it is one, and so is all below it. "likely": a text is one.
 * "token": as "secret", but a small number is a count or a time, as in corosync's `token: 3000`.
 * "possible": it is one if it looks like a password, even a weak one. "unlikely": only if it looks random.
 * "plain": nothing. "public": it is none, even inside a secret structure.
 * A described kind, such as "host": as "likely", unless the value is of that kind.
 */
export type NameClass = "secret" | "token" | "likely" | "possible" | "unlikely" | "plain" | "public" | DescribedKind;

const words = (list: string) => new Set(list.split(" "));

/** Every name that is not plain or public holds one of these. */
export const NAME_HINTS =
  "pass pw secret token key auth cred psk cookie salt pepper community pin jwt bearer session sig webhook encrypt licen hmac".split(
    " ",
  );
export const NAME_HINT = new RegExp(
  NAME_HINTS.join("|")
    .replace(/pin|sig/g, "$&(?![a-z])")
    .concat("|signature"),
  "i",
);

const SECRET_WORD =
  /(?:passwords?|passwd|passphrases?|passcode|passwort|secrets?|token|authtok|credentials?|pwd?|(?<!by|com|sur|over|under|tres|multi|ask|high|low|band)pass|(?:api|access|secret|private|priv|auth|master|licen[cs]e|shared|account|encryption|signing|app|activation|pass|product|session|unseal)key)$|^(?:psk|creds|authorization|jwt|bearer|masterauth|skey|r[ow]community|pepper)$/;
const KEY_QUALIFIERS = words(
  "api access secret private priv auth master license licence shared preshared account encryption encrypt crypt decryption signing app application client session unseal activation subscription hmac jwt cipher storage admin recovery integration routing deploy product registration enrollment enrolment agent security wep tsig rndc gossip setup write ingest authentication privacy service validation fernet des aes symm webhook",
);
const POSSIBLE_WORDS = words(
  "key tokens auth cookie salt community pin session sessionid sig signature webhook encrypt license licence hmac",
);
/** As a name's last word, these say that the value describes a secret and is not one. */
const DESCRIBING_WORDS = words(
  "file files filename path paths dir directory folder name names username user users login owner group id ids uid gid url uri endpoint host hosts port type types kind method methods mode state status version length len size bits min max count age days ttl timeout lifetime expiry expires expire expiration interval policy authentication enabled enable disabled required lock locked prompt command cmd program helper provider backend driver store format algorithm scheme encryption complexity history attempts retries tries warn time date at ref label field attribute header source src dest arch release origin description comment region namespace email fingerprint changed update reset rotation regex regexp check cache plugin scope issuer audience service target socket maps reqd dialog num",
);
const WHOSE_SECRET =
  /^(?:password|passwd|pass|secret|token|salt)_(?:email|user|login|owner|service|backend|cache|source|target)$/;
const NOT_SECRET =
  /^(?:update_password|.*nopasswd|.*(?:public|pub)_?key.*|(?:proxy|fastcgi|uwsgi|scgi|grpc|memcached|first|second)_pass|(?:getent|base)_passwd|oldpwd|(?:load|import)_credential|(?:use|try)_(?:first_pass|authtok))$/;
const MAX_NAME_LENGTH = 200;
const MAX_REMEMBERED = 10_000;

function classOfName(name: string): NameClass {
  const parts = name
    .slice(-MAX_NAME_LENGTH)
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  const last = parts.at(-1) ?? "";
  // A prompt, as `expect` is given it.
  if (/pass(?:word|phrase) for /i.test(name)) return "secret";
  if (NOT_SECRET.test(parts.join("_")) || name === "sshpass") return "public";
  if (WHOSE_SECRET.test(parts.join("_"))) return "unlikely";
  if (/^(?:secret_id|.*_secret_id)$/.test(parts.join("_"))) return "unlikely";
  if (DESCRIBING_WORDS.has(last)) return /webhook_ur[li]$/.test(parts.join("_")) ? "likely" : "public";
  // A vendor's own header is often its way to log in.
  if (!NAME_HINT.test(name)) return name.startsWith("X-") ? "unlikely" : "plain";
  const isSecretAt = (word: string, index: number) =>
    SECRET_WORD.test(word) || (/^keys?$/.test(word) && KEY_QUALIFIERS.has(parts[index - 1] ?? ""));
  const described = parts.some(isSecretAt) && kindDescribedBy(parts.join("_"));
  if (described) return described;
  if (isSecretAt(last, parts.length - 1)) return last === "token" ? "token" : "secret";
  if (
    parts.some(isSecretAt) ||
    /(?:(?<!send_|ext_?|large_|match_)community(?:_string)?|erlang_cookie|(?:auth|nonce|logged_in|hash|ticket|password)_?salt|^(?:set_)?cookie|basic_?auth)$/.test(
      parts.join("_"),
    )
  )
    return "likely";
  // A list of keys mostly names their owners.
  if (last === "keys") return "unlikely";
  return POSSIBLE_WORDS.has(last) || /key$|password|secret/.test(last) ? "possible" : "plain";
}

const classes = new Map<string, NameClass>();

export function rememberedClass(name: string): NameClass {
  let nameClass = classes.get(name);
  if (nameClass === undefined) {
    nameClass = classOfName(name);
    if (classes.size >= MAX_REMEMBERED) classes.clear();
    // A short string is a copy. A longer one may be a view that keeps a whole upload alive.
    if (name.length <= MAX_NAME_LENGTH) classes.set(name.length < 13 ? name : Buffer.from(name).toString(), nameClass);
  }
  return nameClass;
}

const COVERING = new Set<NameClass>(["secret", "token", "object", "metrics"]);

/** Whether everything below such a name is secret too. */
export const coversStructure = (nameClass: NameClass): boolean => COVERING.has(nameClass);

/** Whether it is left to how the value looks. */
export const isVague = (nameClass?: NameClass): boolean => nameClass === "possible" || nameClass === "unlikely";

/** What nsswitch.conf gives for `passwd`. */
const NAME_SERVICES =
  /^(?:(?:files|compat|sss|systemd|ldap|nis|nisplus|winbind|db|cache|extrausers|altfiles|usrfiles|mymachines|hesiod|oslogin|cache_oslogin)(?:\s+|$)){2}|^(?:sss|ldap|nis|winbind|systemd)(?:\s+\[.*)?$/;
const SETTING =
  /^(?:an?|the|true|false|yes|no|on|off|none|null|nil|undefined|always|never|on_create|enabled?|disabled?|required|requisite|sufficient|optional|include|substack|prompt|auto|omit|present|absent|(?:files|compat)(?:\s.*)?|prohibit-password|without-password|md5|scram-sha-256|sha512|yescrypt|internet|no-export|no-advertise|true\|false|yes\|no|\d+\/(?:tcp|udp)|[xyn]|-?[01]|wpa-(?:psk|eap)-sha256|[*!]+|[^\p{L}\p{N}]{0,2})$/iu;
const PLACEHOLDER =
  /^(?:VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|NOT_LOGGING_PA[A-Z]+|\$REDACTED\$|\{\{.*\}\}|\$\{(?:[\w.]+|\w+\[\w+\]|[a-z]+\.[a-z.-]+)\}|\{(?:S?SHA\d{0,3}|S?MD5|CRYPT|ARGON2)\}|\$[A-Z_][A-Z_\d]*|\$[a-z_]+|\$\d|[a-z][\w.]*\(|\$\(.*|%\(\w+\)s|<[a-z _-]+>|__omit_place_holder__\w+)$/;
/** Code that reads the secret from the environment or a file. Any other call may be the secret, or hold it. */
const LOOKUP =
  /^(?:(?:os\.|System\.)?(?:environ(?:\.get)?|[Gg]etenv|env|ENV|\$_ENV)[[(]['"][A-Z][A-Z\d_]*['"][\])]|open\(['"]\/[\w./-]+['"]\)\.read\(\)(?:\.strip\(\))?)$/;
/** The rest of a `regexp` that looks for the setting. */
const WILDCARD = /^[()^]{0,3}(?:\.|\\[sSwd]|\[\^?[^\]]{1,10}\])[*+](?:[().*+?$]|\\[sSwd])*$/;
const PATH =
  /^(?:(?:file|hash|lmdb):(?:\/\/)?)?(?:(?:~|\.\.?|\/(?:etc|var|opt|usr|home|root|srv|run|tmp|mnt|data|dev|s?bin|lib|builds?|app))(?:\/[\w.@+-]*)*|(?:\/[\w.@-]+)+\.[a-z]{2,6}|(?:\/(?:\d{1,3}[_-])?[a-z][a-z\d._-]*){2,}|[\w./-]+\.(?:pem|key|crt|pub|gpg|asc))$/;
const PUBLIC_KEY = /^SHA256:[\w+/]{43}$|^(?:ssh-|ecdsa-|sk-)[\w@.-]+ |^-----BEGIN (?:PGP )?(?:PUBLIC|CERTIFICATE)/;

/** Whether a value is evidently no secret, whatever its name: a switch, a placeholder, a path or a public key. */
function isHarmless(value: string): boolean {
  if (PUBLIC_KEY.test(value)) return true;
  return (
    value.length <= 300 &&
    (SETTING.test(value) ||
      NAME_SERVICES.test(value) ||
      WILDCARD.test(value) ||
      PLACEHOLDER.test(value) ||
      LOOKUP.test(value) ||
      PATH.test(value))
  );
}

export function isSecretValue(nameClass: NameClass, value: string): boolean {
  if (nameClass === "plain" || nameClass === "public" || isHarmless(value)) return false;
  if (isDescribedKind(nameClass))
    return !isOfKind(nameClass, value) && isSecretValue(coversStructure(nameClass) ? "secret" : "likely", value);
  if (nameClass === "likely" || nameClass === "token")
    return !/^\d{1,5}(?:ms|[smhd]|:\d{1,5})?$|^[1-9]\d{2}000$/.test(value);
  return nameClass === "secret" || looksRandom(value) || (nameClass === "possible" && looksWeak(value));
}
