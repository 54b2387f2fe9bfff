// Switches, routers, firewalls and routing daemons: a keyword, perhaps how the secret is encoded, and then the secret.
import { exactly, inLines, LINE_START, SAME_LINE, type Shape, SPACE, VALUE, WORD } from "./shape.ts";

const ENCODINGS = String.raw`[0-9]|ENC|encrypted|clear|cipher|irreversible-cipher|simple|plain|plaintext|ciphertext|ascii|ascii-text|hex|hexadecimal|local|remote|md5|sha\d{0,3}|level \d{1,2}`;
const ENCODED = String.raw`${SPACE}(?:(?:${ENCODINGS})${SPACE}){0,3}(?!(?:${ENCODINGS})(?:[\s;]|$)|[{=:])${VALUE}`;

export const NETWORK_DEVICES: readonly Shape[] = [
  {
    example: "snmp-server community § RO",
    hints: ["snmp"],
    pattern: exactly`\bsnmp(?:-server|-agent)?(?: v2c?)? community(?: read| write| add name=)?${ENCODED}`,
  },
  { example: "snmp {\n    community § {", hints: ["community "], pattern: inLines`${LINE_START}community ${VALUE} \{` },
  {
    example: "snmp-server host 192.0.2.1 traps version 2c § udp-port 162",
    hints: ["snmp-server host"],
    pattern: exactly`snmp-server host ${WORD}(?:(?:traps|informs|vrf \S{1,40}|version (?:1|2c)|community) ){0,4}(?!traps|informs|version|vrf|use-vrf|source-|community)${VALUE}`,
  },
  {
    example: "snmp-server user bob ops v3 auth sha § priv",
    hints: ["snmp"],
    pattern: exactly`\bsnmp${SAME_LINE} auth(?:entication-mode)? (?:md5|sha[\d-]{0,4})${ENCODED}`,
  },
  {
    example: "snmp-server user bob ops v3 priv aes 128 §",
    hints: ["snmp"],
    pattern: exactly`\bsnmp${SAME_LINE} priv(?:acy-mode)? (?:3?des\d{0,2}|aes(?:[ -]?\d{3})?) (?!\d{3}\b)${VALUE}`,
  },
  {
    example: "tacacs-server host 192.0.2.1 key 7 §",
    hints: ["tacacs", "tacplus", "radius", "server-private"],
    pattern: exactly`\b(?:tacacs|tacplus|radius|server-private)${SAME_LINE}[ -](?:key|secret)${ENCODED}`,
  },
  {
    example: "tacacs server one\n address ipv4 192.0.2.1\n key §",
    hints: ["tacacs", "radius", "aaa-server"],
    reach: 8,
    pattern: exactly`\b(?:tacacs server|radius server|aaa-server) [^\n]{1,100}(?:\n [^\n]{1,100}){0,5}?\n {1,8}key${ENCODED}`,
  },
  {
    example: " key 7 §",
    hints: ["key 0 ", "key 6 ", "key 7 "],
    pattern: inLines`${LINE_START}key [067] ${VALUE}[ \t]{0,80}\r?$`,
  },
  { example: "crypto isakmp key § address 192.0.2.1", hints: ["isakmp key"], pattern: exactly`isakmp key${ENCODED}` },
  {
    example: "ip ospf message-digest-key 1 md5 7 §",
    hints: ["-key "],
    pattern: exactly`\b(?:message-digest|authentication)-key \d{1,10} (?:type )?(?:md5|sha\w{0,4}|hmac-[\w-]{1,12})(?: value)?${ENCODED}`,
  },
  {
    example: "set security ike policy p pre-shared-key ascii-text §",
    hints: ["-key", "key-string", "-password", "-secret", "wpa-psk", "psksecret"],
    pattern: exactly`(?<![\w-])(?:key-string|(?:authentication|pre-shared|server|md5|privacy|auth|shared)-key|(?:encrypted|plaintext|simple|authentication|privacy|area|domain|hello)-password|pre-shared-secret|wpa-psk|psksecret)(?! \d{1,10} (?:type|md5|sha|hmac)| (?:address|hostname|is|for|and|to) )${ENCODED}`,
  },
  {
    example: "username bob privilege 15 password 0 § role ops",
    hints: ["password", "secret"],
    pattern: inLines`${LINE_START}(?:enable|username \S{1,100}|local-user \S{1,100}|neighbor \S{1,100}|peer \S{1,100}|ppp|vtp|isis|set)(?: (?:privilege|role|chap|pap|sent-username|algorithm-type|\d{1,2}|scrypt|network-\w+))* (?:password|secret)${ENCODED}`,
  },
  {
    example: " password cipher §",
    hints: ["password ", "secret ", "passwd "],
    pattern: exactly`\b(?:password|passwd|secret) (?:[0567]|ENC|cipher|irreversible-cipher|simple|plaintext|ciphertext) ${VALUE}(?=[ \t]{0,80}(?:[\r\n]|$))`,
  },
  {
    example: "standby 1 authentication text §",
    hints: ["authentication"],
    pattern: exactly`\b(?:standby|vrrp|glbp|nhrp)(?: \d{1,4})?(?: peer)? authentication(?: text)? (?!md5|text)${VALUE}`,
  },
];
