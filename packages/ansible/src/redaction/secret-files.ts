import { isObject, objectOf } from "../json-values.ts";
import type { JsonObject } from "../model.ts";
import { looksLikePassword } from "./looks.ts";
import { masked, type Span } from "./markers.ts";

const MAX_PATH_END = 200;
const ANY_NAME =
  /key|shadow|pass|id_|secret|token|\.p[1fpw]|\.jks|priv|cred|cookie|htd|userl|auth|psk|pw|radius|openvpn|clogin|realm/i;
/** Names that software gives to a file of secrets. */
const SECRET_FILE =
  /(?:^|\/)(?:g?shadow-?|master\.passwd|opasswd|id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key|\.?pgpass|\.?htpasswd|\.?htdigest|\.git-credentials|\.erlang\.cookie|\.?vault[_-]?pass[\w.]*|\w+_passwd|passwd\.client|pam_radius\w*\.conf|authkeys|auth\.txt|\.?passwd-s3fs|userlist\.txt|pull[_-]secret\.json|\.cloginrc|[\w-]*realm\.properties|(?:ntp|chrony|client)\.keys|\.google_authenticator|(?:known_)?tokens\.csv|[^/]*(?:privkey|[._-]key)\.pem|[^/]*\.(?:key|secrets?|p12|pfx|jks|keytab|keystore|ppk|psk|pwd))$|\/(?:ssl\/private|run\/secrets)\/[^/]+$|\/openvpn\/(?:\w+\/)?[\w.-]*(?:auth|login|creds|credentials)(?:\.txt)?$/i;
/** Names that people give to one, but also to a job or a script that deals with one. */
const LIKELY_SECRET_FILE =
  /(?:^|[/._-])(?:(?:api|priv|private|secret|auth|master|host|ssh|luks|access|license)?key(?:file)?|[a-z]*(?:token|secrets?|passwords?|passphrase)|pass|pw|psk|creds)(?:\.txt)?$/i;
const JOB =
  /\/(?:cron[\w.]*|crontabs|init\.d|logrotate\.d|sudoers\.d|systemd|sites-\w+|scripts|hooks|libexec)\/|(?:^|\/)(?:\d\d-)?(?:rotate|renew|refresh|check|get|fetch|update|sync|create|generate|reset|change|set|expire|revoke)[_-][^/]*$/;
const PUBLIC_FILE = /\/pam\.d\/|\/s?bin\/|pub(?:lic)?[._-]?key[^/]*$|gpg[^/]*$|\/keyrings\/|\/apt-key$/i;
const ACCOUNT_OR_TOKEN = /^[+-]?(?:\w[\w.@-]{0,100}([: \t]))?(\S{1,1000})(?<![;{:])$/gm;

/** Whether a file holds nothing but secrets, so that no line of it may be kept. It may go by several paths. */
export function isSecretFile(paths: readonly string[]): boolean {
  if (!paths.some((path) => ANY_NAME.test(path))) return false;
  const plain = paths.map((path) => path.slice(-MAX_PATH_END).replace(/ \(content\)$|\.j2$/, ""));
  const isJob = () => plain.some((path) => JOB.test(path));
  return plain.some(
    (path) => (SECRET_FILE.test(path) || (LIKELY_SECRET_FILE.test(path) && !isJob())) && !PUBLIC_FILE.test(path),
  );
}

/** The paths that a file goes by. `parts` are a result or loop item, and perhaps its diff or its arguments. */
export function pathsIn(...parts: JsonObject[]): string[] {
  const paths: string[] = [];
  for (const part of parts) {
    const { invocation } = part;
    for (const fields of isObject(invocation) ? [part, invocation, objectOf(invocation.module_args)] : [part]) {
      const { dest, path, src, source, _original_basename: name, before_header: before, after_header: after } = fields;
      for (const each of [dest, path, src, source, name, before, after])
        if (typeof each === "string" && !paths.includes(each)) paths.push(each);
    }
  }
  return paths;
}

/** A file named `auth` may hold settings as well as accounts or a token, so each line is judged by itself. */
export function findInAuthFile(text: string, paths: readonly string[]): Span[] {
  if (!paths.some((path) => path.endsWith("/auth"))) return [];
  const spans: Span[] = [];
  for (const { 0: line, 1: separator, 2: word = "", index } of masked(text).matchAll(ACCOUNT_OR_TOKEN)) {
    const isSecret = separator ? separator === ":" || looksLikePassword(word) : /^\w.{7}/.test(word);
    if (isSecret) spans.push([index + line.length - word.length, index + line.length]);
  }
  return spans;
}

/** As `cat /etc/shadow` does. */
export function printsSecretFile(command: string): boolean {
  const reads = /^(?:sudo )?(?:\S*\/)?(?:cat|head|tail|base64) /.test(command);
  return reads && command.split(/[\s'"]+/).some((word) => word.includes("/") && isSecretFile([word]));
}
