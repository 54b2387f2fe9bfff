// Names such as `password_server` mostly describe a secret, but may as well say whose it is. Only the value can tell.

const HOST = String.raw`(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z\d-]{1,63}\.){1,8}(?:com|org|net|edu|gov|local|internal|lan|corp|[a-z]{2}))`;

/** For each kind: how such a name ends, and the whole of a value that is what the name describes. */
const KINDS = {
  host: { name: /_servers?$/, value: new RegExp(String.raw`^(?:(?:https?|ldaps?)://)?${HOST}(?::\d{1,5})?/?$`) },
  variable: { name: /_env$/, value: /^[A-Z][A-Z\d_]{0,60}_(?:PASS|PASSWORD|PASSPHRASE|PWD|TOKEN|KEY|SECRET)$/ },
  // A quoted text in a query may be the password.
  query: { name: /_query$/, value: /^SELECT (?=.{0,500} FROM )(?:[^'"]|'%\w(?:'|$)){1,1000}$/i },
  algorithm: {
    name: /_(?:algo?|hashers|validators)$/,
    value: /^(?:[EHPR]S\d{3}|bcrypt|scrypt|argon2i?d?|pbkdf2|"?(?:[a-z_]{1,30}\.){2,8}\w{1,50}(?:Hasher|Validator)"?)$/,
  },
  // Apache's and Telegraf's directives, which only sound as if they took a password.
  location: { name: /^proxy_pass_(?:reverse|match)$/, value: /^(?:\/[a-z/-]*|https?:\/\/[a-z\d.:-]+\/?)$/ },
  metrics: { name: /^(?:name|field)pass$/, value: /^"[a-z_*]{1,40}"(?:, ?"[a-z_*]{1,40}"){0,30}$/ },
  uuid: { name: /secret_uuid$/, value: /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/ },
  // Words with hyphens may be a passphrase, so the last must say what the Kubernetes Secret is for.
  object: {
    name: /(?:^|_)(?:existing|pull)_secrets?$/,
    value: /^(?:regcred|(?:[a-z]{1,20}-){1,5}(?:secrets?|creds?|credentials|auth|tls|db|registry))$/,
  },
} as const;

export type DescribedKind = keyof typeof KINDS;

const DESCRIBED_KINDS = Object.keys(KINDS) as readonly DescribedKind[];

/** `name` is in small letters, with `_` between its words. */
export const kindDescribedBy = (name: string): DescribedKind | undefined =>
  DESCRIBED_KINDS.find((kind) => KINDS[kind].name.test(name));

export const isDescribedKind = (nameClass: string): nameClass is DescribedKind => Object.hasOwn(KINDS, nameClass);

export const isOfKind = (kind: DescribedKind, value: string): boolean => KINDS[kind].value.test(value);
