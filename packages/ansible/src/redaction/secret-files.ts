import { objectOf } from "../json-values.ts";
import type { JsonObject } from "../model.ts";

const PATH_KEYS = ["dest", "path", "src", "source", "_original_basename", "before_header", "after_header"] as const;
const MAX_PATH_END = 200;
const SECRET_FILE =
  /(?:^|\/)(?:g?shadow-?|master\.passwd|opasswd|id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key|\.?pgpass|\.?htpasswd|\.?htdigest|\.git-credentials|\.erlang\.cookie|\.?vault[_-]?pass[\w.]*|sasl_passwd|userlist\.txt|[\w.-]*(?:key|keyfile|token|secret|secrets|password|[._-]pass|\.pw)(?:\.txt)?|[^/]*(?:privkey|[._-]key)\.pem|[^/]*\.(?:p12|pfx|jks|keytab|keystore|ppk|psk))$|\/(?:ssl\/private|run\/secrets)\/[^/]+$/i;
const PUBLIC_FILE =
  /\/pam\.d\/|\/s?bin\/|pub(?:lic)?[._-]?key[^/]*$|gpg[^/]*$|\/keyrings\/|\/apt-key$|(?:mon|tur|hot|hoc)key$/i;

/** Whether a file holds nothing but secrets, so that no line of it may be kept. */
function isSecretFile(path: string): boolean {
  const plain = path.slice(-MAX_PATH_END).replace(/ \(content\)$|\.j2$/, "");
  return (
    /key|shadow|pass|id_|secret|token|\.p|\.j|priv|cred|cookie|htd|userl/i.test(plain) &&
    SECRET_FILE.test(plain) &&
    !PUBLIC_FILE.test(plain)
  );
}

export function isAboutSecretFile(unit: JsonObject): boolean {
  const invocation = objectOf(unit.invocation);
  return [unit, invocation, objectOf(invocation.module_args)].some((fields) =>
    PATH_KEYS.some((key) => typeof fields[key] === "string" && isSecretFile(fields[key])),
  );
}

/** `cat /etc/shadow`, and commands whose whole output is a new secret. */
export function printsSecretFile({ cmd }: JsonObject): boolean {
  const command = Array.isArray(cmd) ? cmd.filter((word) => typeof word === "string").join(" ") : cmd;
  if (typeof command !== "string" || command.length > 1000) return false;
  if (/\b(?:openssl rand|pwgen|wg gen(?:key|psk)|getent g?shadow|token create)\b/.test(command)) return true;
  const reads = /^(?:sudo )?(?:\S*\/)?(?:cat|head|tail|base64) /.test(command);
  return reads && command.split(/[\s'"]+/).some((word) => word.includes("/") && isSecretFile(word));
}
