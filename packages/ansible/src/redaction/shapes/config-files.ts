// Settings whose secret does not simply follow its name.
import {
  anyCase,
  exactly,
  inLines,
  LINE_START,
  pattern,
  QUOTED,
  SAME_LINE,
  type Shape,
  SPACE,
  VALUE,
  WORD,
} from "./shape.ts";

const NAME = String.raw`(?<name>[\w.:/-]{1,200})`;
const XML_TEXT = String.raw`\s{0,80}(?:<!\[CDATA\[(.{1,1000}?)\]\]>|([^<\n]{0,1000}[^<\s]))`;
const XML_VALUE = String.raw`<(?:[\w:.-]{0,40}value|val|string)(?: [^<>]{0,100})?>${XML_TEXT}`;
const XML_OTHER = String.raw`<[\w:.-]{0,40}(?:type|description|final)>[^<]{0,500}<\/[\w:.-]{1,60}>\s{0,200}`;
const SETS_HEADER = String.raw`\b(?:\w{1,10}_(?:set_)?header|(?:set|add)-header|header_(?:up|down)|(?:Request)?Header${SPACE}(?:always )?(?:set|add|append)|request_header_add)`;
const SCHEME = "(?:(?:Bearer|Basic|Token|ApiKey)\\\\? )?";
/** nginx, HAProxy, Apache and Caddy each have their way to write a variable. */
const HEADER_VALUE = String.raw`['"]?${SCHEME}(?![$%{]|(?:Bearer|Basic|Token|ApiKey)\b)([^\s'";]{1,2000})`;
const atLineStart = pattern("im");

const OPENS_BLOCK = String.raw`(?:(?:":| =)? \{|:)`;
/** A list's item or a setting's value, within 20 lines of a heading. */
const entryBelow = (heading: string) =>
  anyCase`\n[ \t]{0,80}(?<=(?:${heading})(?:\r?\n[^\n[}]{1,200}){0,19}\r?\n[ \t]{0,80})(?:- |[\w.@"-]{1,100} {0,40}[=:] {0,4})(?:${QUOTED}|([^\s,'"]{1,200}))(?![^\s,])`;

export const CONFIG_FILES: readonly Shape[] = [
  {
    example: "<name>javax.jdo.option.ConnectionPassword</name>\n  <value>§</value>",
    hints: ["name>", "key>"],
    reach: 8,
    pattern: anyCase`(?:name|key)>\s{0,80}${NAME}\s{0,80}<\/[\w:.-]{1,60}>\s{0,200}(?:${XML_OTHER}){0,2}${XML_VALUE}`,
  },
  {
    example: "<value>§</value><name>db.password</name>",
    hints: ["</value>"],
    reach: 3,
    pattern: anyCase`(?<!(?:name|key)>\s{0,200})<value>([^<\n]{1,1000})<\/value>\s{0,200}<(?:name|key)>${NAME}<`,
  },
  {
    example: '<property name="password">\n  <value>§</value>',
    hints: ["value>", "<string"],
    reach: 3,
    pattern: anyCase`(?:name|key)=["']${NAME}["'][^<>]{0,200}>\s{0,200}${XML_VALUE}`,
  },
  {
    example: "<password>\n  <value>§</value>",
    hints: ["<value"],
    reach: 3,
    pattern: anyCase`<(?<name>[\w.-]{1,100})>\s{0,200}${XML_VALUE}`,
  },
  {
    example: '<setting name="smtp.password" type="string" value="§"/>',
    hints: ["value="],
    reach: 3,
    pattern: anyCase`(?:name|key|id)=["']${NAME}["'][^<>]{0,200}? value=${QUOTED}`,
  },
  {
    example: '<add value="§" key="ApiKey"/>',
    hints: ["value="],
    pattern: anyCase` value=${QUOTED}[^<>\n]{0,200}? (?:name|key)=["']${NAME}["'][^<>\n]{0,200}>`,
  },

  {
    example: "<arg>-keystore_password</arg>\n<arg>§</arg>",
    hints: [">-"],
    pattern: exactly`>--?${NAME}<\/\w{1,20}>\s{0,200}<\w{1,20}>(?!-)${XML_TEXT}`,
  },
  {
    example: '"adminPassword": {\n  "type": "string",\n  "value": "§"',
    hints: ['value"'],
    reach: 6,
    pattern: exactly`"${NAME}": ?\{\s{0,200}(?:"\w{1,20}": ?[^\n{},]{1,200},\s{0,200}){0,4}"(?:defaultV|v)alue": ?${QUOTED}`,
  },
  {
    example: '{"op": "add", "path": "/data/password", "value": "§"}',
    hints: ["path"],
    pattern: exactly`path["']?: ?["']?(?:\/[\w.~-]{1,100}){0,10}\/(?<name>[\w.-]{1,100})["']?,?\s{0,200}["']?value["']?: ?${VALUE}`,
  },

  {
    example: "proxy_set_header X-Api-Key §;",
    hints: ["header"],
    pattern: anyCase`${SETS_HEADER}${SPACE}['"]?${NAME}['"]?${SPACE}${HEADER_VALUE}`,
  },
  {
    example: 'http-request set-header X-Origin-Verify "§"',
    hints: ["header"],
    nameClass: "unlikely",
    pattern: anyCase`${SETS_HEADER}${SPACE}['"]?X-[\w-]{1,100}['"]?${SPACE}${HEADER_VALUE}`,
  },
  {
    example: 'if ($http_x_api_key != "§") {',
    hints: ["$http_", "$arg_", "$cookie_", "req.http."],
    pattern: exactly`(?:\$(?:http|arg|cookie)_|req\.http\.)(?<name>[\w-]{1,100}) {0,4}[!=]?= {0,4}${HEADER_VALUE}(?<!\))`,
  },
  {
    example: "acl ci req.hdr(X-Auth-Token) -m str §",
    hints: ["hdr(", "url_param(", "urlp("],
    pattern: exactly`(?:hdr|url_param|urlp)\(${NAME}\)(?: -[mi](?: str)?){0,2} ${HEADER_VALUE}`,
  },
  {
    example: "fastcgi_param DB_PASSWORD §;",
    hints: ["_param", "_value"],
    pattern: exactly`\b(?:\w{1,10}_param|php_(?:admin_)?value)${SPACE}${NAME}${SPACE}${VALUE}`,
  },
  { example: "stats auth admin:§", hints: ["stats auth"], pattern: /\bstats auth[ \t]{1,80}[^\s:]{1,100}:(\S+)/ },
  {
    example: "user admin insecure-password § groups ops",
    hints: ["insecure-password"],
    pattern: exactly`insecure-password${SPACE}${VALUE}`,
  },
  {
    example: "cache_peer up parent 3128 0 login=bob:§",
    hints: ["login="],
    pattern: /\blogin=[^\s:]{1,100}:([^\s'"]+)/,
  },
  { example: "cachemgr_passwd § all", hints: ["cachemgr_passwd"], pattern: exactly`cachemgr_passwd${SPACE}${VALUE}` },
  {
    example: "allow admin:§ read-only",
    hints: ["allow "],
    pattern: inLines`${LINE_START}allow [a-z][\w-]{0,40}:(?![\da-f]{0,4}:|\/\/)${VALUE}(?: read-?only)?[ \t]{0,80}\r?$`,
  },

  {
    example: "rocommunity6 § default -V systemonly",
    hints: ["community"],
    pattern: anyCase`\b(?:(?:r[ow]|trap)community6?|authcommunity${SPACE}[\w,]{1,40})${SPACE}${VALUE}`,
  },
  {
    example: "com2sec readonly default §",
    hints: ["com2sec"],
    pattern: exactly`\bcom2sec6?${SPACE}(?:-Cn ${WORD})?(?:${WORD}){2}${VALUE}`,
  },
  {
    example: "trap2sink nms.example.org §",
    hints: ["sink"],
    pattern: exactly`\b(?:trap2?|inform)sink${SPACE}${WORD}${VALUE}`,
  },
  {
    example: "createUser monitor SHA-256 § AES",
    hints: ["createuser"],
    pattern: exactly`\bcreateUser ${SAME_LINE} (?:MD5|SHA[\d-]{0,4})${SPACE}${VALUE}`,
  },
  {
    example: "createUser monitor SHA x AES §",
    hints: ["createuser"],
    pattern: exactly`\bcreateUser ${SAME_LINE} (?:3?DES|AES[\d-]{0,4})${SPACE}${VALUE}`,
  },
  {
    example: "1 SHA1 HEX:§",
    hints: ["md5", "sha", "aes", " m "],
    pattern: atLineStart`${LINE_START}\d{1,5}${SPACE}(?:M|MD5|SHA\d{1,3}|AES\d{3}\w{0,4})${SPACE}(?:HEX:|ASCII:)?(\S{6,})[ \t]{0,80}\r?$`,
  },

  {
    example: "db:5432:app:app:§",
    hints: [":543", ":643", ":*:"],
    pattern: /^[\w.*-]{1,255}:(?:[56]43\d|\*):[\w*-]{1,64}:[\w*.@-]{1,64}:(\S+)$/m,
  },
  {
    example: "[smtp.example.org]:587 bob@example.org:§",
    hints: ["]:", "] ", ":587", ":465"],
    pattern: inLines`${LINE_START}(?:\[[\w.-]{1,200}\](?::\d{1,5})?|[\w.-]{1,200}:(?:587|465))${SPACE}[\w.@+-]{1,200}:(\S+)\r?$`,
  },
  {
    example: 'AuthInfo:smtp.example.org "U:bob" "P:§"',
    hints: ["authinfo"],
    pattern: exactly`AuthInfo${SAME_LINE}"P[:=]([^"\n]+)"`,
  },
  {
    example: "client_send = : bob : §",
    hints: ["client_send"],
    pattern: /client_send ?= ?[:^][^\n:^]{1,200}[:^] ?(\S+)/,
  },
  {
    example: "user app on >§ ~app:* +@all",
    hints: [" >"],
    pattern: anyCase`\b(?:set)?user \S{1,100} (?:[^\n>]{0,200} )?on (?:[^\n>]{0,200} )?['"]?>([^\s'"]+)`,
  },
  {
    example: "sentinel auth-pass main §",
    hints: ["auth-pass"],
    pattern: exactly`sentinel auth-pass${SPACE}${WORD}${VALUE}`,
  },
  {
    example: '{default_pass, <<"§">>}',
    hints: ['<<"', ', "'],
    pattern: /\{(?<name>\w{1,100}), {0,40}(?:<<)?"([^"\n]{1,1000})"/,
  },
  { example: "-setcookie §", hints: ["-setcookie"], pattern: exactly`-setcookie${SPACE}${VALUE}` },
  {
    example: 'PlainLoginModule required\n  user_app="§";',
    hints: ["loginmodule"],
    reach: 50,
    pattern: /\suser_[\w.-]{1,100}=(?<=LoginModule[^;]{0,1000})\\?"([^"\n\\]{1,1000})/,
  },
  {
    example: "mysql-server mysql-server/root_password password §",
    hints: [" password", "\tpassword"],
    pattern: exactly`[\w-]\/(?!\d+\s)[\w/-]{1,100}${SPACE}password${SPACE}([^\s'"]+)(?=[ \t]{0,80}(?:['"|\r\n]|$))`,
  },
  {
    example: "rootpw --plaintext §",
    hints: ["rootpw"],
    pattern: exactly`\brootpw${SPACE}(?:--\w{1,20}${SPACE}){1,3}${VALUE}`,
  },
  {
    example: "password_pbkdf2 root §",
    hints: ["password_pbkdf2"],
    pattern: exactly`\bpassword_pbkdf2${SPACE}${WORD}${VALUE}`,
  },
  {
    example: 'gw1 gw2 : PSK "§"',
    hints: [": psk", ": eap", ": xauth"],
    pattern: exactly`: (?:PSK|EAP|XAUTH)${SPACE}${VALUE}`,
  },
  {
    example: 'bob Cleartext-Password := "§"',
    hints: ["-password"],
    pattern: exactly`-Password${SPACE}[:=]=${SPACE}${VALUE}`,
  },
  {
    example: "register => bob:§@sip.example.org",
    hints: ["register =>"],
    pattern: /register => [^\s:]{1,100}:([^\s:@]{1,200})[:@]/,
  },
  {
    example: "MONITOR ups@localhost 1 upsmon § primary",
    hints: ["monitor "],
    pattern: exactly`\bMONITOR \S{1,200} \d{1,2} ${WORD}${VALUE}`,
  },
  {
    example: "incominguser bob §",
    hints: ["inguser"],
    pattern: atLineStart`${LINE_START}(?:incoming|outgoing)user${SPACE}${WORD}${VALUE}`,
  },
  { example: "$USER3$=§", hints: ["$user"], pattern: /\$USER\d{1,3}\$=(\S+)/ },
  {
    example: "machine example.org\n  login app\n  account x password § default",
    hints: ["machine "],
    reach: 8,
    pattern: exactly`\bmachine \S{1,200}(?:\s{1,80}(?:login|account|port) \S{1,200}){0,3}\s{1,80}password ${VALUE}`,
  },
  { example: "userPassword:: §", hints: ["::"], pattern: inLines`${LINE_START}(?<name>\w{1,60}):: (\S+)` },
  {
    example: "  key: |\n    §",
    hints: ["key: |", "key: >"],
    nameClass: "possible",
    pattern: /key: [|>][+-]?\r?\n {1,80}(\S+)\r?(?:\n|$)/,
  },
  {
    example: "Private-Lines: 1\n§\nPrivate-MAC: 00",
    hints: ["private-lines"],
    reach: 50,
    pattern: /Private-Lines: \d{1,3}\r?\n([\w+/=\r\n]{1,9000}?)\r?\nPrivate-MAC/,
  },
  {
    example: 'wsrep_sst_auth="sst:§"',
    hints: ["auth", "user", "login"],
    nameClass: "likely",
    pattern: anyCase`(?:auth|user[._-]?info|userpwd|login)["']? {0,4}[=:] {0,4}["']?(?!(?:file|hash|ldap|mysql|pgsql|unix|inet|tcp|pam|exec|env|private|local|proxy):|\d{4}-\d\d-\d\dT)[\w.@-]{1,100}(?::|(?<=neo4j)\/)([^\s'"/:][^\s'"]{3,200})`,
  },
  {
    example: "user=bob:§",
    hints: ["user", "admin", "account"],
    nameClass: "possible",
    pattern: anyCase`(?:users?|admins?|accounts?)["']? {0,4}[=: ] {0,4}["']?[\w.@-]{1,100}:([^\s'",]{1,200})`,
  },
  {
    example: "BasicAuth bob §",
    hints: ["basicauth"],
    pattern: atLineStart`${LINE_START}BasicAuth${SPACE}\w[\w.@-]{0,100}${SPACE}(?!\{)${VALUE}`,
  },
  {
    example: "[admins]\nbob = §",
    hints: [
      "[admins]",
      "[users]",
      "[passwords]",
      "[secrets]",
      "[tokens]",
      "[credentials]",
      "tokens {",
      "tokens = {",
      'tokens": {',
      "passwords {",
      'passwords": {',
      'credentials": {',
      "tokens:",
      "users:",
    ],
    nameClass: "possible",
    reach: 20,
    pattern: entryBelow(
      String.raw`\[(?:admins|users|passwords|secrets|tokens|credentials)\]|(?:tokens|passwords|credentials)${OPENS_BLOCK}`,
    ),
  },
  {
    example: "keys:\n  - «Zq7made9upXw»\n  - jschmidt",
    hints: ["keys {", "keys = {", 'keys": {', "keys:"],
    nameClass: "unlikely",
    reach: 20,
    pattern: entryBelow(`keys${OPENS_BLOCK}`),
  },
  {
    example: "*.* :ommysql:db1,Syslog,rsyslog,§",
    hints: ["ommysql:", "ompgsql:"],
    pattern: /om(?:my|pg)sql:(?:[^\s,]{1,200},){3}([^\s;]+)/,
  },
  {
    example: "tls {\n  dns cloudflare §\n}",
    hints: ["dns "],
    nameClass: "possible",
    pattern: inLines`^[ \t]{0,80}(?:acme_)?dns [a-z\d]{1,30} ${VALUE}`,
  },
  { example: "login = cleartext §", hints: ["cleartext "], pattern: exactly`= {0,4}cleartext ${VALUE}` },
  { example: "users bob:CL:§", hints: [":cl:"], pattern: /\w:CL:([^\s"]+)/ },
  { example: '<credential-reference clear-text="§"/>', hints: ["clear-text"], pattern: exactly`clear-text=${QUOTED}` },
  {
    example: "  api key = §",
    hints: [" key"],
    pattern: atLineStart`${LINE_START}(?:api|secret|access|license|auth) key {0,40}= {0,40}${VALUE}`,
  },
  {
    example: "key omapi { secret §; };",
    hints: ["secret ", "password "],
    pattern: exactly`[{;] {0,4}(?:secret|password) ${VALUE};`,
  },
  {
    example: "IPSec secret §",
    hints: ["ipsec secret", "xauth password"],
    pattern: exactly`(?:IPSec secret|Xauth password) ${VALUE}`,
  },
  {
    example: "Username bob\nPassword §",
    hints: ["password"],
    reach: 3,
    pattern: exactly`\nPassword(?<=\bUser(?:name)?[ \t][^\n]{1,100}(?:\n[^\n]{0,100})?\nPassword)${SPACE}${VALUE}(?=\r?(?:\n|$))`,
  },
  { example: "tcp://cache:6379?auth=§&timeout=1", hints: ["auth="], pattern: /[?&]auth=([^\s&'"]+)/ },
  {
    example: "socks5 192.0.2.1 1080 bob §",
    hints: ["socks", "http "],
    pattern: inLines`^(?:socks[45]|http)${SPACE}[\d.]{7,15}${SPACE}\d{2,5}${SPACE}${WORD}${VALUE}`,
  },
  {
    example: 'BUNDLE_GEMS__EXAMPLE__ORG: "ci:§"',
    hints: ["bundle_"],
    pattern: /\bBUNDLE_\w{1,60}__\w{1,100}[:=] ?["']?[\w.@-]{1,100}:(?!\/\/)([^\s'"]+)/,
  },
  {
    example: "swift_hash_path_suffix = §",
    hints: ["swift_hash"],
    pattern: exactly`swift_hash_path_\w{6} ?= ?${VALUE}`,
  },
];
