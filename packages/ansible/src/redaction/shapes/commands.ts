// Command lines that take a secret without naming it. An option such as `--password` needs no row.
import { anyCase, exactly, OPTIONS, programs, QUOTED, SAME_COMMAND, type Shape, SPACE, VALUE, WORD } from "./shape.ts";

/** The secret follows `option`, somewhere after the program. */
function afterOption(list: string, option: string, example: string, secret = VALUE): Shape {
  const { hints, source } = programs(list);
  return { example, hints, pattern: exactly`${source} ${SAME_COMMAND}(?<= )(?:${option})${secret}` };
}

/** The secret is the argument after `skipped` others, which follow the program. */
function atPosition(list: string, skipped: number, example: string): Shape {
  const { hints, source } = programs(list);
  const others = `${OPTIONS}(?:${WORD}${OPTIONS}){${skipped}}`;
  return { example, hints, pattern: exactly`${source}${SPACE}${others}(?![\w-]{1,20}=\S|\d?[<>|&])${VALUE}` };
}

const joinedOrNot = (letter: string) => `-${letter}(?:=|[ \\t]{0,80})`;
const apart = (options: string) => `(?:${options})(?:${SPACE}|=)`;
/** As in `user:password`. */
const afterUser = (sign: string) =>
  String.raw`['"]?[^\s${sign}'"]{0,200}${sign}((?<=['"][^\s'"]{0,201})[^'"\n]{1,200}(?=['"])|[^\s'"]+)`;

/** What programs of any kind call the subcommand that gives an account its password. */
const ACCOUNT_VERBS = `set-password, reset-password, reset-admin-password, change-password, changepassword, add-passphrase,
  create-user, add-user, user-add, user create, user add`;
/** Programs that read nothing but a secret from their standard input, or say so with an option. */
const LOGIN_TOOLS = programs(
  `${ACCOUNT_VERBS}, passwd, chpasswd, smbpasswd, vncpasswd, saslpasswd*, kpasswd, htpasswd, mkpasswd, pdbedit, newusers, kinit, kdb5_util, cryptsetup,
  realm join, adcli, net ads, ipa-*, wpa_passphrase, zfs load-key, ssh-add, vault login, secret create, secret-tool store,
  grub-mkpasswd*, grub2-mkpasswd*, gpg --batch, clevis luks, elasticsearch-keystore add, kibana-keystore add, keystore add, keytool, sudo -S, su -`,
);
const STDIN_OPTION = String.raw`--[\w-]{0,20}(?:pass|token|secret|key)[\w-]{0,10}(?:stdin|-fd[ =]0|[ =](?:-|/dev/stdin)(?!\S))|--stdin-?pass|--with-token|-pass(?:in|out)? stdin`;
const STDIN_HINTS = [...LOGIN_TOOLS.hints, "stdin", "-fd", "--with-token", "-file"];
const READS_SECRET = String.raw`(?:(?<!etc/)${LOGIN_TOOLS.source}(?![\w/.-])|${STDIN_OPTION})`;
export const readsSecretFromStdin = exactly`${READS_SECRET}`;

const PRINT = String.raw`\b(?:echo|printf|yes)${SPACE}(?:-[neE]{1,2}${SPACE}){0,2}(?:['"]?%s(?:\\n)?['"]?${SPACE})?`;
const PIPED_TO = String.raw`[ \t]{0,80}\|(?!\s{0,80}e?grep)\s{0,80}${SAME_COMMAND}`;
const HERE_DOCUMENT = String.raw`<<-? ?['"]?\w{1,20}['"]?\r?\n\s{0,80}`;
const ACCOUNT = String.raw`[\w.$@{} -]{1,64}:`;

export const COMMANDS: readonly Shape[] = [
  afterOption(
    "mysql*, mariadb*, 7z*, rar, unrar, xtrabackup, innobackupex, mytop",
    "-p",
    "mysql -u root -e 'SELECT 1;' -p§ app",
  ),
  afterOption(
    `sshpass, docker login, podman login, buildah login, skopeo login, nerdctl login, oras login, crane auth, registry login, oc login,
    az login, cf login, fly login, mongo*, useradd, usermod, groupadd, groupmod, cqlsh, cypher-shell, rabbitmqadmin, couchbase-cli,
    cbbackupmgr, mydumper, myloader, racadm, sstableloader, doveadm pw, ilorest, mqttx, pihole -a, maxctrl, dsconfig, ovftool, beeline, pcs, kubectl vsphere, nodetool, mqsi*, pure-pw, hash.sh, hash_password, rspamadm pw,
    hammer, hdbsql, ipa-server-certinstall`,
    joinedOrNot("p"),
    "sshpass -p § ssh -p 2222 web",
  ),
  afterOption("redis-cli, valkey-cli, keydb-cli, redis-benchmark", apart("-a"), "redis-cli -a § ping"),
  afterOption(
    "redis-cli, valkey-cli, keydb-cli",
    `(?:AUTH|auth)${SPACE}(?:${WORD}(?=[^\\s|;&>]))?`,
    "redis-cli AUTH §",
  ),
  afterOption(
    "ldap*, dsconf, dsidm, ipa-client-install, ipa-replica-install, ipa-getkeytab, smbpasswd, gsql",
    `-[xZ]{0,3}w[ \\t]{0,80}`,
    "ldapsearch -x -D cn=admin -w § uid=bob",
  ),
  afterOption("ldappasswd, slappasswd", apart("-s"), "slappasswd -s §"),
  afterOption("ldappasswd, ipa-server-install", apart("-a"), "ipa-server-install -U -a §"),
  afterOption(
    "ipa-server-install, ipa-replica-prepare, ipa-ca-install, ipa-restore",
    apart("-p"),
    "ipa-server-install -U -p §",
  ),
  afterOption(
    "ipmitool, sqlcmd, osql, isql, tsql, bcp, mosquitto_pub, mosquitto_sub, mosquitto_rr, zip, unzip, kdb5_util, vncserver, agent-auth, sqoop",
    apart("-P"),
    "ipmitool -H bmc -U admin -P § power status",
  ),
  afterOption("ssh-keygen", apart("-N"), "ssh-keygen -t ed25519 -N § -f id"),
  afterOption("ssh-keygen", apart("-P"), "ssh-keygen -p -P § -f id"),
  afterOption("pk12util", apart("-[WK]"), "pk12util -i site.p12 -W §"),
  afterOption("openssl enc, openssl aes*", apart("-[kK]"), "openssl enc -aes-256-cbc -k § -in dump"),
  afterOption("sapgenpse", apart("-x"), "sapgenpse seclogin -p SAPSSLS.pse -x §"),
  afterOption("kadmin*", apart("-w"), "kadmin -p admin -w § -q listprincs"),
  afterOption(
    "security unlock-keychain, security create-keychain, security add-*",
    apart("-[pw]"),
    "security unlock-keychain -p §",
  ),
  afterOption(
    "snmpwalk, snmpget*, snmpset, snmpbulk*, snmptrap, snmpinform, snmptable, snmpstatus",
    joinedOrNot("c"),
    "snmpwalk -v2c -c § sw1",
  ),
  afterOption(
    "snmpwalk, snmpget*, snmpset, snmpbulk*, snmptrap, snmpusm, check_snmp*, net-snmp-*",
    apart("-A"),
    "snmpget -v3 -a SHA -A § sw1",
  ),
  afterOption(
    "snmpwalk, snmpget*, snmpset, snmpbulk*, snmptrap, snmpusm, check_snmp*, net-snmp-*",
    apart("-X"),
    "snmpget -v3 -x AES -X § sw1",
  ),
  afterOption("check_snmp*", apart("-C"), "check_snmp -H sw1 -C § -o 1.3"),
  afterOption("check_mysql*, check_pgsql", apart("-p"), "check_mysql -u nagios -p §"),
  afterOption(
    "nsupdate, dig",
    apart("-y"),
    "nsupdate -y hmac-sha256:update:§",
    String.raw`['"]?(?:[\w.-]{1,100}:){1,2}([^\s'"]+)`,
  ),
  afterOption("subscription-manager, rhnreg_ks, rhc connect", apart("-a"), "rhc connect -o 1 -a §"),
  afterOption("influx", apart("-t"), "influx bucket list -t §"),
  afterOption("consul, nomad, serf", apart("-encrypt"), "consul agent -encrypt=§"),
  afterOption("kubeadm", apart("--certificate-key"), "kubeadm join lb:6443 --certificate-key §"),
  afterOption(
    "kubectl, oc",
    "--from-literal[= ]",
    "kubectl create secret generic db --from-literal=url=§",
    String.raw`(?<= secret [^\n]{0,300})['"]?[\w.-]{1,100}=${VALUE}`,
  ),
  afterOption(
    "gh secret, az keyvault, aws secretsmanager",
    apart("-b|--body|--value"),
    "gh secret set DEPLOY --body §",
  ),
  afterOption("aws ssm", apart("--value"), "aws ssm put-parameter --name db --value § --type SecureString"),
  afterOption(
    "curl, wget, http, https, xh, etcdctl, check_http, lftp",
    `(?:-[a-zA-Z]{0,4}[uU]|-a|--user|--proxy-user|--auth)[ =]{0,80}`,
    "curl -su app:§ https://example.org",
    afterUser(":"),
  ),
  afterOption(
    "skopeo, podman, buildah, splunk, jenkins-cli*",
    apart("--(?:src-|dest-)?creds|-auth"),
    "splunk restart -auth admin:§",
    afterUser(":"),
  ),
  afterOption(
    "curl",
    apart("-u|--user"),
    "curl -u §: https://example.org",
    String.raw`['"]?([^\s:'"]{8,200}):(?![^\s'"])`,
  ),
  afterOption("transmission-remote", apart("-n"), "transmission-remote -n app:§ -l", afterUser(":")),
  afterOption("lftp", apart("-u"), "lftp -u app,§ ftp.example.org", afterUser(",")),
  afterOption(
    "smbclient, smbcacls, rpcclient, net ads, net rpc, samba-tool, winexe, wbinfo",
    "(?:-U|-a|--user(?:name)?)[ =]{0,80}",
    "net ads join -U admin%§",
    afterUser("%"),
  ),
  afterOption(
    "htpasswd",
    `-[a-zA-Z]{0,4}b[a-zA-Z]{0,4}${SPACE}(?:-C ?\\d+${SPACE})?${OPTIONS}(?:${WORD}){1,2}(?![|>])`,
    "htpasswd -bc /etc/nginx/users app §",
  ),
  afterOption(
    "mosquitto_passwd",
    `-b${SPACE}${OPTIONS}(?:${WORD}){2}`,
    "mosquitto_passwd -b /etc/mosquitto/users app §",
  ),
  afterOption(
    "rabbitmqctl",
    `(?:add_user|change_password|authenticate_user)${SPACE}${WORD}`,
    "rabbitmqctl add_user app §",
  ),
  afterOption("mysqladmin, mariadb-admin", `password${SPACE}`, "mysqladmin -u root password §"),
  afterOption("ipmitool", `set password${SPACE}\\d{1,2}${SPACE}`, "ipmitool user set password 2 §"),
  afterOption("grafana*", `reset-admin-password${SPACE}`, "grafana-cli admin reset-admin-password §"),
  afterOption("openssl passwd", `(?:-salt${SPACE}${WORD})?(?<!-(?:salt|in) )(?![|>])`, "openssl passwd -6 -salt abc §"),
  afterOption("mkpasswd", `(?<!-[mSR] )(?![|>])`, "mkpasswd -m sha-512 §"),
  afterOption(
    "sqlplus, rman, expdp, impdp, exp, imp, sqlldr, dgmgrl, sql",
    "(?:userid=)?",
    "sqlplus -s app/§ @report.sql",
    String.raw`['"]?[\w$#]{1,128}\/(?:\\?"([^"\n\\]{1,200})|([^\s@/'"]{1,200})(?<!\.sql)(?![^\s@'"]))`,
  ),

  atPosition(
    "vault login, vault unseal, vault operator unseal, bao login, bao operator unseal",
    0,
    "vault operator unseal §",
  ),
  atPosition(
    "pro attach, ua attach, canonical-livepatch enable, x11vnc -storepasswd, rclone obscure, ngrok authtoken, pihole setpassword, cloudflared service install",
    0,
    "pro attach §",
  ),
  atPosition(
    "wpa_passphrase, samba-tool user create, samba-tool user add, cf auth, pveum passwd, doveadm auth login, doveadm auth test",
    1,
    "wpa_passphrase office §",
  ),
  atPosition(
    "mc alias set, mcli alias set, mc config host add, hdbuserstore SET, hdbuserstore set",
    3,
    "mc alias set store https://s3.example.org app §",
  ),
  atPosition(
    "mc admin user add, mcli admin user add, maas login, ejabberdctl register, prosodyctl register, cephadm registry-login",
    2,
    "prosodyctl register bob example.org §",
  ),
  atPosition("radtest", 1, "radtest bob § radius1 0"),
  {
    example: "net user bob § /add",
    hints: ["net user", "net.exe user"],
    pattern: anyCase`\bnet(?:\.exe)? user${SPACE}${WORD}(?![/|>])${VALUE}`,
  },
  {
    example: "net use Z: \\\\nas\\share /user:bob §",
    hints: ["/user:"],
    pattern: anyCase`\bnet use ${SAME_COMMAND}\/user:${WORD}(?![/|>])${VALUE}`,
  },
  {
    example: "net use Z: \\\\nas\\share § /user:bob",
    hints: ["/user:"],
    pattern: anyCase`\bnet use (?:\S{1,3} )?\\\\${WORD}(?![/|>])${VALUE}`,
  },
  {
    example: "schtasks /create /tn Job /ru bob /rp §",
    hints: ["schtasks", "psexec"],
    pattern: anyCase`\b(?:schtasks|psexec)${SAME_COMMAND} [/-]r?p${SPACE}${VALUE}`,
  },
  {
    example: "cmdkey /add:nas /user:bob /pass:§",
    hints: ["/p"],
    pattern: anyCase` \/(?:p|pass|pwd|passwordd?|passwordo):${VALUE}`,
  },
  {
    example: "sc config app obj= bob password= §",
    hints: ["password= "],
    pattern: anyCase`\bsc(?:\.exe)? ${SAME_COMMAND}password= ${VALUE}`,
  },
  {
    example: "reg add HKLM\\Winlogon /v DefaultPassword /t REG_SZ /d §",
    hints: [" /v "],
    pattern: anyCase` \/v "?(?<name>\w{1,100})"? ${SAME_COMMAND}\/d ${VALUE}`,
  },
  {
    example: "Set-ItemProperty HKLM:\\Winlogon -Name DefaultPassword -Value §",
    hints: ["-value"],
    pattern: anyCase` -Name ['"]?(?<name>\w{1,100})['"]? ${SAME_COMMAND}-Value ${VALUE}`,
  },
  {
    example: "ConvertTo-SecureString -AsPlainText -Force -String '§'",
    hints: ["convertto-securestring"],
    pattern: anyCase`ConvertTo-SecureString${SPACE}${OPTIONS}(?![$(])${VALUE}`,
  },
  {
    example: '"§" | ConvertTo-SecureString -AsPlainText',
    hints: ["convertto-securestring"],
    pattern: anyCase`(?<![^\s=(;])${QUOTED} {0,4}\|\s{0,80}ConvertTo-SecureString`,
  },
  {
    example: "aws configure set aws_secret_access_key §",
    hints: [" set ", ":set ", " put ", "config ", "setx ", "setenv "],
    pattern: exactly`\b(?:set|SET|put|config|setx|setenv)${SPACE}${OPTIONS}['"]?(?<name>[\w./:-]{1,200})['"]?${SPACE}(?!=)${VALUE}(?=[ \t]{0,80}(?:[\r\n;|&]|--|\/M|$))`,
  },

  {
    example: "echo 'app:§' | sudo chpasswd",
    hints: ["chpasswd"],
    pattern: exactly`${PRINT}['"]?${ACCOUNT}['"]?([^\n'"|]{1,200}?)['"]{0,2}${PIPED_TO}chpasswd`,
  },
  {
    example: "chpasswd <<< 'app:§'",
    hints: ["chpasswd"],
    pattern: exactly`chpasswd ?${SAME_COMMAND}(?:<<< ?['"]?|${HERE_DOCUMENT})${ACCOUNT}([^\n\r'"]+)`,
  },
  {
    example: "printf '%s' § | docker login -u ci --password-stdin",
    hints: STDIN_HINTS,
    pattern: exactly`${PRINT}(?!['"]?\w{1,64}:[^\n|]{1,200}\|[^\n|]{0,40}chpasswd)(?:${QUOTED}|([^\s'"|-][^\n'"|;]{0,500}?)(?<![\s)]))${PIPED_TO}${READS_SECRET}`,
  },
  {
    example: "(echo §; echo §) | smbpasswd -s -a bob",
    hints: LOGIN_TOOLS.hints,
    pattern: exactly`\becho ['"]?([^\s'";)]{1,200})['"]?(?=(?: ?; ?echo [^\s;)]{1,200}){0,3};? ?[)}]${PIPED_TO}${READS_SECRET})`,
  },
  {
    example: "kinit admin <<< '§'",
    hints: ["<<"],
    pattern: exactly`(?!chpasswd)${READS_SECRET}${SAME_COMMAND}(?:<<< ?|${HERE_DOCUMENT})${VALUE}`,
  },
  {
    example: "echo § > /etc/app/db_password",
    hints: [">"],
    pattern: exactly`${PRINT}${VALUE} {0,4}(?:>{1,2}|\| ?(?:sudo )?tee) ?(?:\S{0,200}\/)?(?!passwd\b)(?<name>[\w.-]{1,100})(?![\w./-])`,
  },
  {
    example: 'expect "Password:"\nsend "§\\r"',
    hints: ["send "],
    pattern: /[Pp]ass(?:word|phrase)[^\n]{0,40}?[\s;{]{1,80}send (?:-- )?\\?"([^"\n]{1,200}?)\\{1,2}[rn]/,
  },

  afterOption("SUSEConnect, transactional-update register", apart("-r|--regcode"), "SUSEConnect -r §"),
  afterOption("certutil", apart("-p"), "certutil -p § -importpfx site.pfx"),
  afterOption("netsh wlan", "key(?:Material)?=(?!clear)", "netsh wlan set hostednetwork ssid=office key=§"),
  afterOption("etcdctl", `user add${SPACE}`, "etcdctl user add root:§", afterUser(":")),
  afterOption("gitlab-runner", apart("-[rt]"), "gitlab-runner register -n -r §"),
  afterOption("nessuscli, rhc, insights-client, k3s, rke2", apart("--key|-t"), "nessuscli agent link --key=§"),
  afterOption(
    "nmcli, iscsiadm, uci, gsettings, snap set",
    `(?<name>[\\w.-]{1,100})${SPACE}(?:-v${SPACE})?`,
    "nmcli con modify office wifi-sec.psk §",
    `(?<=(?:psk|password|password_in|secret|secrets|key\\d?)${SPACE}(?:-v${SPACE})?)${VALUE}`,
  ),
  afterOption("slmgr*, ospp*", "/(?:ipk |inpkey:)", "slmgr.vbs /ipk §"),
  {
    example: "acmectl -u bob -p §",
    hints: [" -u ", " -l "],
    nameClass: "likely",
    pattern: exactly` -[uUl] (?<!(?:mysql|mariadb|journalctl|systemd-run|docker run|podman run)[^\n]{0,300})${WORD}-[pP] (?![\d,:-]+(?!\S))${VALUE}`,
  },
  {
    example: "acmectl restart -auth admin:§",
    hints: ["-auth", "-cred"],
    nameClass: "likely",
    pattern: exactly` ${apart(String.raw`--?(?:\w{1,10}-)?(?:auth|creds|credentials)`)}(?!['"]?\w{1,20}:\/)${afterUser(":")}`,
  },
  { ...afterOption(ACCOUNT_VERBS, "-[pP] ", "acmectl reset-password --quiet -p §"), nameClass: "likely" },
  {
    example: "db2 connect to sample user app using §",
    hints: ["user"],
    pattern: anyCase`\buser(?:name)? (?!(?:and|or|the|a|name|is|by|with|for|to|when)\b)[\w.@'"-]{1,100} (?:password|pass|(?<=connect to [^\n]{1,200})using) (?!(?:is|has|was|will|must|for|and|to|in|expire|policy|reset|change[ds]?)\b|[{=:])${VALUE}(?=[ \t]{0,80}(?:[\r\n;"']|$))`,
  },

  // Any other program, if the value looks generated.
  {
    example: "agentctl enrol -p §",
    hints: [" -p", " -w", " -k", " -a", " -t", " -s", " -x"],
    nameClass: "unlikely",
    pattern: exactly` -[pPwWkKaAtsxX]${SPACE}(?=['"]?\S{0,40}[A-Z])${VALUE}`,
  },
  {
    example: "agentctl enrol -u bob --role admin -p §",
    hints: [" -u "],
    nameClass: "possible",
    pattern: exactly` -[uU] ${SAME_COMMAND}(?<!mkdir) -p ${VALUE}`,
  },
  {
    example: "agentctl enrol --user bob:§",
    hints: [" -u", "--user", "--login"],
    nameClass: "possible",
    pattern: exactly` (?:-[uU]|--user|--login)[ =]${afterUser(":")}`,
  },
  {
    example: "echo -n '§' | base64",
    hints: ["base64", "sum"],
    nameClass: "possible",
    pattern: exactly`${PRINT}['"]?(?:[\w.@-]{1,100}:)?([^\s'"]{1,200})['"]? {0,4}\| ?(?:base64(?! -+d)|(?:md5|sha\d{1,3})sum)`,
  },
  {
    example: "echo § | agentctl enrol",
    hints: ["echo "],
    nameClass: "unlikely",
    pattern: exactly`${PRINT}(?=['"]?[^\s=$]{0,40}[A-Z])${VALUE}(?= ?\|)`,
  },
];
