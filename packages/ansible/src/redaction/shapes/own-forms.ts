// Secrets that show what they are, wherever they stand.
import { anyCase, exactly, type Shape } from "./shape.ts";

/** What the issuer puts before the random part. */
const TOKEN_PREFIXES =
  `dsft_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glcbt- glagent- gloas- GR1348941
  xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp- AIza GOCSPX- ya29. sk_live_ sk_test_ rk_live_ rk_test_ whsec_ pypi-AgE hvs. hvb. hvr.
  dop_v1_ doo_v1_ dor_v1_ dckr_pat_ AGE-SECRET-KEY- tskey- glsa_ glc_ey shpat_ shpss_ sk-proj- sk-ant- NRAK- xkeysib- sntrys_
  dp.st. dp.pt. ATATT3 PMAK- lin_api_ rubygems_ cmVmdGtu SWMTKN-1- sha256~`.split(/\s+/);

export const OWN_FORMS: readonly Shape[] = [
  {
    example: "clone «ghp_a1Ba1Ba1Ba1Ba1Ba1Ba1B» now",
    hints: TOKEN_PREFIXES,
    pattern: exactly`(?<![\w-])((?:${TOKEN_PREFIXES.join("|").replaceAll(".", "\\.")})[\w-]{10,})`,
  },
  { example: "id «AKIAA1A1A1A1A1A1A1A1»", hints: ["akia", "asia"], pattern: /(?<![\w-])(A[KS]IA[A-Z\d]{16})/ },
  {
    example: "use «npm_a1Ba1Ba1Ba1Ba1Ba1Ba1Ba1Ba1Ba1Ba1B»",
    hints: ["npm_", "hf_", "sk-", "sg."],
    pattern: /(?<![\w-])((?:npm|hf)_[A-Za-z\d]{30,}|sk-[A-Za-z\d]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,})/,
  },
  {
    example: "a JWT: «eyJhbGciOiJub25lIn0.eyJzdWIiOiJ0ZXN0In0.c2ln»",
    hints: ["eyj"],
    pattern: /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/,
  },
  {
    example: "a private key in base64: «LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t»",
    hints: ["LS0tLS1CRUdJTi"],
    pattern: /(LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJ|BFQyBQUklW|BPUEVOU1NI)[\w+/=]+)/,
  },
  {
    example: "app:«$6$salt$abcdefghijklmnop./»:19000",
    hints: "$1$ $2 $5$ $6$ $7$ $8$ $9$ $y$ $gy$ $apr1$ $sha1$ $md5$ $argon2 $scrypt$ $pbkdf2".split(" "),
    // In nginx, `$1$request_uri` is two variables.
    pattern:
      /(\$(?!\d\$[a-z]{1,20}_[a-z_$]{1,60}(?![\w$./]))(?:[156]|2[abxy]?|7|8|9|y|gy|apr1|sha1|md5|argon2(?:id?|d)|scrypt|pbkdf2[\w-]{0,12})\$[\w./+=,$-]{8,})/,
  },
  {
    example: "app:«{SSHA}abcdefghijklmnop==»:",
    hints: ["{sha", "{ssha", "md5}", "crypt}", "scram-sha-256$", "pbkdf2"],
    pattern:
      /(\{(?:S?SHA\d{0,3}|S?MD5|CRYPT)\}[\w./+=$]{8,}|SCRAM-SHA-256\$[\w+/=:$]{16,}|pbkdf2[_.]sha\d{1,3}[$.][\w+/=$.]{16,})/,
  },
  { example: "bob:{PLAIN}§::::", hints: ["{plain}", "{cleartext}"], pattern: /\{(?:PLAIN|CLEARTEXT)\}([^\s:'"]+)/i },
  {
    example: '"app" "«md50123456789abcdef0123456789abcdef»"',
    hints: ['"md5', "'md5"],
    pattern: /["'](md5[\da-f]{32})["']/,
  },
  {
    example: "Bearer «a1b2c3d4e5»",
    hints: ["bearer "],
    pattern: /\bbearer {1,4}((?=[\w.~+/-]{0,64}[\d._-][\w.~+/-])[\w.~+/-]{8,}=*|[\w.~+/-]{20,}=*)/i,
  },
  {
    example: "send Basic «YXBwOm1hZGUgdXA=»",
    hints: ["basic "],
    pattern: /\bBasic ((?=[\w+/]{0,40}[a-z\d][A-Z])[\w+/]{12,}=*)(?![\w.-])/,
  },

  {
    example: "postgres://app:§@db/app",
    hints: ["://"],
    pattern: /:\/\/[^\s:/'"]{0,200}:(?!\d{1,5}\/)([^\s/'"]{1,500}|[^\s@'"]{1,200})@/,
  },
  {
    example: "https://«a1b2c3d4e5f6»@git.example.org/infra.git",
    hints: ["://"],
    pattern: /(?:https?|wss?):\/\/([\w-]{20,500}|(?=[a-zA-Z_-]{0,19}\d)[\w-]{10,19})@/,
  },
  { example: "app:§@tcp(db:3306)/app", hints: ["@tcp(", "@unix(", "@("], pattern: /:([^\s:@]{1,200})@(?:tcp|unix)?\(/ },
  {
    example: "jdbc:oracle:thin:app/§@db:1521/orcl",
    hints: ["jdbc:oracle"],
    pattern: /jdbc:oracle:\w{1,8}:\w{1,128}\/([^\s@]{1,200})@/,
  },
  {
    example: "DATABASE_CONNECT=app/§@orcl",
    hints: ["conn", "dsn", "userid", "logon", "login", "oracle"],
    pattern: anyCase`(?:conn|dsn|userid|logon|login|oracle)\w{0,20}["']?[ =:]{1,4}["']?[\w$#]{1,128}\/([^\s@/]{1,200})@`,
  },
  {
    example: "run app/§@db:1521/orcl",
    hints: ["@"],
    nameClass: "unlikely",
    pattern: /(?<![^\s='"(,])[\w$#.-]{1,64}[/:]([^\s@/:'"]{6,200})@[\w/(]/,
  },
  {
    example: "https://hooks.slack.com/services/«T000/B000/a1b2c3d4e5f6»",
    hints: ["hooks.slack", "/webhook"],
    pattern: /(?:hooks\.slack\.com\/\w{1,20}|\/api\/webhooks|\.com\/webhookb2)\/([\w/@-]{16,500})/,
  },
  {
    example: "https://chat.example.org/hooks/«a1b2c3d4e5f6g7h8i9j0k1l2m3»",
    hints: ["/hooks/", "hc-ping.com/", "/api/push/", "/integration/"],
    pattern:
      /(?:\/\/[\w.:-]{1,200}\/(?:hooks|api\/push|integration)|hc-ping\.com)\/((?=[a-zA-Z-]{0,40}\d)[\w-]{10,200})/,
  },
  {
    example: "https://api.telegram.org/bot«123456:a1b2c3d4e5f6»/sendMessage",
    hints: ["telegram.org/bot"],
    pattern: /telegram\.org\/bot(\d{1,20}:[\w-]{8,})/,
  },
];
