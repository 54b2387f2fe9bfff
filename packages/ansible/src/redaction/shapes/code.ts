// SQL, and calls in scripts.
import { anyCase, exactly, pattern, QUOTED, SAME_LINE, type Shape, VALUE } from "./shape.ts";

const GAP = String.raw`\s{1,80}`;
/** Also as a shell writes a quote inside quotes. */
const SQL_TEXT = String.raw`[NE]?(?:'\\''|'"'"'|\\?['"]|'')([^'"\\\n]{1,1000})(?=\\?['"])`;
const TEXT = String.raw`\s{0,80}(?:'[^'\n]{0,200}'|"[^"\n]{0,200}"|[\w$.]{1,100})\s{0,80}`;

export const CODE: readonly Shape[] = [
  {
    example: "CREATE USER app IDENTIFIED WITH mysql_native_password\n  BY '§';",
    hints: ["identified"],
    reach: 4,
    pattern: anyCase`\bidentified${GAP}(?:(?:with|via) '?\w{1,40}'?${GAP})?(?:by|as|using)${GAP}(?:password |values )?(?!password ?\()${VALUE}`,
  },
  {
    example: "SET PASSWORD FOR app = PASSWORD('§');",
    hints: ["password"],
    pattern: anyCase`(?<![a-z])password ?\( ?${SQL_TEXT}`,
  },
  {
    example: "SET PASSWORD FOR 'app'@'%' = '§';",
    hints: ["set password"],
    pattern: anyCase`\bset password for [^\n=]{1,200}= ?${SQL_TEXT}`,
  },
  {
    example: "psql -c 'ALTER ROLE app PASSWORD '\\''§'\\'''",
    hints: ["password"],
    pattern: anyCase`\b(?:role|user|login) ${SAME_LINE}password(?: ?= ?|${GAP})${SQL_TEXT}`,
  },
  { example: "ALTER ROLE app PASSWORD $$§$$;", hints: ["password $$"], pattern: /password \$\$([^\n]{1,200}?)\$\$/i },
  {
    example: "UPDATE users SET passwd = md5('§')",
    hints: ["md5(", "sha1(", "sha2(", "crypt("],
    pattern: anyCase`(?:pass|pw)\w{0,10} ?= ?(?:md5|sha[12]|(?:en)?crypt)\(${SQL_TEXT}`,
  },
  {
    example: "connect target sys/§@orcl",
    hints: ["conn"],
    pattern: pattern(
      "im",
    )`(?:^|[\t;'"])[ \t]{0,80}conn(?:ect)? (?:(?:target|auxiliary|catalog) )?['"]?[a-z][\w$#]{1,128}\/(?:"([^"\n]{1,200})"|([^\s@/'";]{1,200}))(?=@|['"]? as sys|;?\r?$)`,
  },
  {
    example: "SELECT 'bob' AS login, '§' AS password",
    hints: ["' as "],
    pattern: anyCase`(?<![^\s,(])'([^'\n]{1,1000})' as [\x60"]?(?<name>\w{1,100})`,
  },
  {
    example: "print(crypt.crypt('§', salt))",
    hints: ["crypt(", ".hash(", "hashpw(", "_hash(", "make_password("],
    pattern: exactly`(?:\bcrypt|crypt(?:\.using\([^()\n]{0,100}\)){0,3}\.(?:hash|encrypt)|hashpw|password_hash|make_password)\(b?(?!['"](?:sha|md5|bcrypt))${QUOTED}`,
  },
  {
    example: 'client.setApiKey("§")',
    hints: ["key(", "secret(", "token(", "pass(", "passphrase(", "password("],
    pattern: exactly`\b(?<name>(?:set|with|from|hash|encode|check|verify)\w{1,40})\(${QUOTED}\)`,
  },
  {
    example: 'db.auth("admin", "§")',
    hints: ["auth(", "login(", "credential", "password(", "createaccount(", "user(", "bind_s(", "connect("],
    reach: 4,
    pattern: anyCase`(?:auth|login|credentials?|changeUserPassword|createAccount|db\.addUser|bind_s|\bconnect(?=\(${TEXT},${TEXT}, ?['"](?:t3|[\w.-]{1,200}:\d)))\(${TEXT}, ?${QUOTED}`,
  },
  { example: "requests.get(url, auth=('bob', '§'))", hints: ["auth=("], pattern: exactly`auth=\(${TEXT}, ?${QUOTED}` },
  {
    example: "new PDO('mysql:host=db', 'app', '§')",
    hints: ["pdo(", "mysql", "getconnection(", "dbi->connect("],
    reach: 4,
    pattern: exactly`(?:PDO|mysqli|mysqli?_p?connect|getConnection|DBI->connect)\(${TEXT},${TEXT}, ?${QUOTED}`,
  },
  {
    example: 'os.getenv("DB_PASSWORD", "§")',
    hints: ["env"],
    pattern: exactly`(?:getenv|environ\.get|env)\(['"](?<name>\w{1,100})['"], ?${QUOTED}`,
  },
];
