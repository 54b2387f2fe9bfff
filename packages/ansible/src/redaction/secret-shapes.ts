import type { Span } from "./markers.ts";
import { isSecretValue } from "./secret-names.ts";

/** A secret that is known by its own form or by what stands before it. Its pattern's last matched group is removed. */
interface Shape {
  /** Cheap to search for, and in every match. */
  readonly hint: RegExp;
  readonly pattern: RegExp;
}

// Each pattern starts at a fixed word and bounds what it may pass over, so that searching takes linear time.
const ARGUMENT = String.raw`(?:'([^'\n]{1,1000})'|"([^"\n]{1,1000})"|([^\s'"-][^\s'"]*))`;
const SAME_COMMAND = String.raw`[^\n|;&]{0,300}?`;
const WORD = String.raw`[^\s|;&]{1,200} {1,4}`;

const shape = (hint: RegExp, pattern: RegExp): Shape => ({ hint, pattern: new RegExp(pattern, `dg${pattern.flags}`) });
const after = (hint: RegExp, before: string, flags = ""): Shape =>
  shape(hint, new RegExp(String.raw`\b(?:${hint.source})${before}${ARGUMENT}`, flags));

const SHAPES: readonly Shape[] = [
  shape(/:\/\//, /:\/\/[^\s:/@'"]{0,200}:(?!\d{1,5}\/)([^\s/'"]{1,500}|[^\s@'"]{1,200})@/),
  shape(/:\/\//, /(?:https?|wss?):\/\/([\w-]{20,500}|(?=[a-zA-Z_-]{0,19}\d)[\w-]{10,19})@/),
  shape(/@tcp\(/, /:([^\s:@]{1,200})@tcp\(/),
  shape(
    /hooks\.slack|\/webhook/,
    /(?:hooks\.slack\.com\/\w{1,20}|\/api\/webhooks|\.com\/webhookb2)\/([\w/@-]{16,500})/,
  ),
  shape(/bearer /i, /\bbearer {1,4}((?=[\w.~+/-]{0,64}[\d._-][\w.~+/-])[\w.~+/-]{8,}=*|[\w.~+/-]{20,}=*)/i),
  shape(
    /\$[\da-z]/,
    /(\$(?:[156]|2[abxy]?|7|8|9|y|gy|apr1|sha1|md5|argon2(?:id?|d)|scrypt|pbkdf2[\w-]{0,12})\$[\w./+=,$-]{8,})/,
  ),
  shape(
    /SHA|MD5\}|CRYPT\}|pbkdf2/,
    /(\{(?:S?SHA\d{0,3}|S?MD5|CRYPT)\}[\w./+=$]{8,}|SCRAM-SHA-256\$[\w+/=:$]{16,}|pbkdf2[_.]sha\d{1,3}[$.][\w+/=$.]{16,})/,
  ),
  shape(
    /dsft_|gh[pousr]_|github_pat_|gl[a-z]{2,4}-|xox|xapp-|A[KS]IA|AIza|[sr]k_|sk-|whsec_|npm_|pypi-|hv[sbr]\.|SG\.|do[opr]_v1|dckr_pat|hf_|AGE-SECRET|tskey-|glsa_|shp|ya29/,
    /(?<![\w-])((?:dsft_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|cbt)-|xox[abeprs]-|xapp-|AIza|[sr]k_(?:live|test)_|whsec_|pypi-AgE|hv[sbr]\.|do[opr]_v1_|dckr_pat_|AGE-SECRET-KEY-|tskey-|glsa_|shp(?:at|ss)_|ya29\.)[\w-]{10,}|A[KS]IA[A-Z\d]{16}|(?:npm|hf)_[A-Za-z\d]{30,}|sk-(?:proj-|ant-)[\w-]{20,}|sk-[A-Za-z\d]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,})/,
  ),
  shape(/eyJ/, /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/),
  // A private key in base64, as Kubernetes keeps it.
  shape(/LS0tLS1CRUdJTi/, /(LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJ|BFQyBQUklW|BPUEVOU1NI)[\w+/=]+)/),
  after(/mysql[a-z]{0,8}|mariadb[a-z-]{0,8}|7z/, ` ${SAME_COMMAND}(?<= )-p`),
  after(
    /sshpass|(?:docker|podman|buildah|skopeo|registry|oc|az|cf) login|mongo[a-z]{0,8}|useradd|usermod/,
    ` ${SAME_COMMAND}(?<= )-p {0,4}`,
  ),
  after(/redis-cli|valkey-cli/, ` ${SAME_COMMAND}(?<= )-a {1,4}`),
  after(/ldap(?:search|add|modify|delete|passwd|whoami)/, ` ${SAME_COMMAND}(?<= )-w {0,4}`),
  after(/ipmitool|sqlcmd|mosquitto_[ps]ub|zip/, ` ${SAME_COMMAND}(?<= )-P {1,4}`),
  after(/htpasswd/, ` {1,4}-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} {1,4}(?:${WORD}){1,2}`),
  after(/rabbitmqctl/, ` ${SAME_COMMAND}(?:add_user|change_password|authenticate_user) {1,4}${WORD}`),
  after(/vault (?:login|operator unseal)/, String.raw` {1,4}(?!\w{1,20}=)`),
  after(/identified (?:with \w{1,40} )?(?:by|as)/i, " (?:password )?", "i"),
  after(/snmp-server community/, " "),
  shape(
    /curl |wget |http /,
    new RegExp(
      String.raw`\b(?:curl|wget|http) ${SAME_COMMAND}(?<= )(?:-[a-zA-Z]{0,4}[uU]|--user|--proxy-user|--auth)[ =]?['"]?[^\s:'"]{0,200}:([^\s'"]+)`,
    ),
  ),
  shape(
    /smbclient|net ads/,
    new RegExp(String.raw`(?:smbclient|net ads) ${SAME_COMMAND}-U ?['"]?[^\s%]{1,100}%([^\s'"]+)`),
  ),
  shape(/chpasswd/, /\b(?:echo|printf) ['"]?[\w.-]{1,64}:([^\n'"|]{1,200}?)['"]? ?\| ?(?:sudo )?chpasswd/),
  shape(
    /--(?:password-)?stdin/,
    new RegExp(
      String.raw`\becho (?:-n )?${ARGUMENT.replace("]*))", "]{0,500}))")} ?\|${SAME_COMMAND}(?:passwd --stdin|--password-stdin)`,
    ),
  ),
  // .pgpass: host, port, database, user, password.
  shape(/:(?:[56]43\d|\*):/, /^[\w.*-]{1,255}:(?:[56]43\d|\*):[\w*-]{1,64}:[\w*.@-]{1,64}:(\S+)$/m),
];

export const SHAPE_HINT = new RegExp(["PRIVATE KEY", ...SHAPES.map(({ hint }) => hint.source)].join("|"), "i");

export function findShapes(text: string, spans: Span[]): void {
  if (text.includes("PRIVATE KEY")) findPrivateKeys(text, spans);
  for (const { hint, pattern } of SHAPES) {
    if (!hint.test(text)) continue;
    for (const match of text.matchAll(pattern)) {
      const span = match.indices?.findLast(Boolean);
      if (span && isSecretValue("secret", text.slice(...span))) spans.push(span);
    }
  }
}

/** The lines between a key's armour, which may be indented, cut short, or quoted with `\n` for line breaks. */
function findPrivateKeys(text: string, spans: Span[]): void {
  const begin = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
  while (begin.test(text)) {
    const start = begin.lastIndex;
    const armour = text.indexOf("----", start);
    const end = armour < 0 ? text.length : armour;
    for (const line of text.slice(start, end).matchAll(/\\[rn]|([^\s\\"',][^\r\n\\"',]*)/g)) {
      const body = line[1]?.trimEnd() ?? "";
      if (body.length > 1) spans.push([start + line.index, start + line.index + body.length]);
    }
    begin.lastIndex = end;
  }
}
