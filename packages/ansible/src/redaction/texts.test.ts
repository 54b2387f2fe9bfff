import fc from "fast-check";
import { expect, test } from "vitest";
import { createRedactor, patternProblem, redactionMarker } from "../index.ts";

const { text: redact } = createRedactor({ key: "test" });
const SECRET = "Zq7made9upXw";
const MARKER = redact(`password=${SECRET}`).slice("password=".length);

const outline = (text: string) => redact(text).replace(new RegExp(redactionMarker, "g"), "§");

/** § stands for the secret, and nothing else may change. */
const syntaxes = [
  "db_password: §",
  "  - password: '§'  # rotated",
  "password: § # rotated",
  'export API_TOKEN="§"',
  "PGPASSWORD=§ psql -h db",
  "spring.datasource.password = §",
  "DBPassword=§",
  "PSK-KEY:§",
  "if ($_POST['site_password'] === \"§\") {",
  "UPDATE users SET `password` = '§';",
  'console system:config:set "oidc.clientSecret" "§"',
  'const dbPassword: string = "§";',
  'var dbPassword string = "§"',
  "  api_token VARCHAR2(100) := '§';",
  "- name: DB_PASSWORD\n  value:   §",
  "echo '§' | acmectl --config /etc/acme create-user bob",
  "Details.fromPlainPassword('§')",
  "bcrypt.using(rounds=10).hash('§')",
  '"credentials": {\n  "solr": "§"\n}',
  '{"user": "app", "clientSecret": "§", "pool": 12}',
  '{\\"password\\": \\"§\\"}',
  "{'api_key': '§'}",
  "{user: app, password: §, pool: 12}",
  "'password' => '§',",
  "$db['pass'] = '§';",
  'const apiKey = "§";',
  "var token = §",
  "define('DB_PASSWORD', '§');",
  "define( 'AUTH_KEY', '§' );",
  "<password>§</password>",
  '<user name="app" password="§" roles="admin"/>',
  '<add key="ApiKey" value="§"/>',
  '<property name="password">§</property>',
  "- name: DB_PASSWORD\n  value: §\n- name: POOL",
  "password: |\n  §\npool: 12",
  "secrets:\n  db: §\npool: 12",
  "kind: Secret\ndata:\n  db: §\ntype: Opaque",
  'Environment="SECRET_KEY_BASE=§"',
  "ENV DB_PASSWORD §",
  "requirepass §",
  "    auth_pass §",
  "rootpw §",
  'secret "§";',
  "machine example.org login app password §",
  "username admin privilege 15 secret 5 §",
  "snmp-server community § RO",
  "PrivateKey = §",
  "aws_secret_access_key = §",
  "//npm.example.org/:_authToken=§",
  "Server=db;User Id=app;Password=§;Pooling=true",
  "//nas/share /mnt cifs username=app,password=§,uid=1000 0 0",
  "db:5432:app:app:§",
  "postgres://app:§@db.example.org/app",
  "https://§@git.example.org/infra.git",
  "require_pass: §",
  "redis://:§@cache:6379",
  "jdbc:mysql://db/app?user=app&password=§&ssl=true",
  "https://example.org/hook?access_token=§",
  "Authorization: Bearer §",
  "curl -H 'Authorization: Basic §' https://example.org",
  'curl -H "X-Api-Key: §" https://example.org',
  'proxy_set_header Authorization "Bearer §";',
  "curl -su app:§ https://example.org",
  "app login --password § --verbose",
  "app login --db-pass=§",
  "app --api-key '§'",
  "java -Djavax.net.ssl.keyStorePassword=§ -jar app.jar",
  "keytool -storepass § -list",
  "openssl pkcs12 -passout pass:§",
  "mysql -u root -p§ app",
  "sshpass -p § ssh -p 2222 web",
  "docker login -u ci -p § example.org",
  "redis-cli -a § ping",
  "htpasswd -bc /etc/nginx/users app §",
  "rabbitmqctl add_user app §",
  "echo 'app:§' | chpasswd",
  "echo § | docker login --password-stdin",
  "CREATE USER app IDENTIFIED BY '§';",
  "ALTER ROLE app WITH PASSWORD '§';",
  "SALT_EMAIL = '§'",
  "The new password is §",
  "Your API key: §",
  "-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----",
  "-----BEGIN PRIVATE KEY-----\\n§\\n-----END PRIVATE KEY-----\\n",
  "password=§\r\npool=12\r\n",
];

test.each(syntaxes)("removes the secret, and only that, from %j", (syntax) => {
  const redacted = redact(syntax.replace("§", SECRET));
  expect(redacted).toBe(syntax.replace("§", MARKER));
  expect(redact(redacted)).toBe(redacted);
});

const weakPasswords = ["xkqzvhwtrb", "sunshine42", "Winter2031!"];

test.each([
  'encrypt = "§"',
  "frontend_auth=§",
  "RECORDS_DETERMINISTIC_KEY=§",
  "PASSWORD_SERVER=§",
  "user=relay:§",
  "openssl ca -key § -batch",
  "Unseal Key 3: §",
  "Your password is §",
  "acmectl set-admin-password §",
  'setKey("§")',
  "export SSHPASS=§",
  'docker login -u=ci -p="§" example.org',
  '"tokens": {\n  "agent": "§",\n}',
  "Password of bob was reset.\nNew value: §",
  "Command '['mysqldump', '-uapp', '-p§', '-e', 'two words']' failed",
  'CMD ["redis-cli","-a","§","ping"]',
])("a vague name or place is enough for a weak password: %j", (syntax) => {
  for (const password of weakPasswords) expect(outline(syntax.replace("§", password))).toBe(syntax);
});

test.each([
  ["# password = admin\nuser = admin", "# password = §\nuser = admin"],
  ["  ;token: guest\nvhost: guest", "  ;token: §\nvhost: guest"],
  ["db_password: password\npassword_file: /etc/app/password", "db_password: §\npassword_file: /etc/app/password"],
  ["# password = marlin\npassword = marlin\nrun marlin", "# password = §\npassword = §\nrun §"],
  ["# password = xkqzvhwtrb\nrun xkqzvhwtrb", "# password = §\nrun §"],
  [
    "# log in with password=swordfish\nacmectl connect admin swordfish",
    "# log in with password=§\nacmectl connect admin §",
  ],
  ["# password = 839201\npin 839201", "# password = §\npin §"],
  ["# --password must come first\nyou must", "# --password § come first\nyou must"],
  ["# password = marlin42\nrun marlin42", "# password = §\nrun §"],
])("only a sample is left where else it stands: %j", (text, expected) => {
  expect(outline(text)).toBe(expected);
});

const anyPasswords = [
  SECRET,
  "swordfish",
  "Summer!Time",
  "hunter2",
  "correct-horse-battery",
  "correct.horse.battery",
  "SUMMER_2024",
  "83920174",
  "9f86d081884c7d65",
  "9f86d081884c7d659a2feaa0c55ad0159f86d081",
  "dXNlcjpacTdtYWRlOXVwWHc=",
  "hunter2.txt",
  "Tr0ub.json",
  "my-new-pass.txt",
  "Winter2024()",
  "will",
];

test.each([
  "password = §",
  "pull_secret: §",
  "pullSecret: |\n  §",
  "existing_secret: §",
  "proxy_pass_word: §",
  "PASSWORD_SERVER=§",
  "api_key_env: §",
  "secret_prefix = §",
  "password_query = §",
  "secret_uuid: §",
  "namepass = §",
  "PSK:§",
  "namepass:\n  - §",
  "tool --generate-password=§",
  "tool --no-auth-password §",
])("neither the end of a name nor the form of a value spares a password: %j", (syntax) => {
  for (const password of anyPasswords) expect(outline(syntax.replace("§", password))).toBe(syntax);
});

test("what a project's pattern finds in a comment is no sample", () => {
  const { text } = createRedactor({ key: "test", patterns: ["password = (\\w+)"] });
  expect(text("# password = marlin\nrun marlin")).not.toContain("marlin");
});

test.each([
  `ghp_${"a1B".repeat(12)}`,
  `dsft_${"a1B-".repeat(10)}abc`,
  `glpat-${"a1B".repeat(7)}`,
  `AKIA${"A1".repeat(8)}`,
  `xoxb-${"123-".repeat(4)}abc`,
  "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJl",
  "$6$rounds=5000$salt$abcdefghijklmnop./",
  "$y$j9T$salt$abcdefghijklmnop",
  "$1$my_salt$abcDEF0123456789abcDEF",
  "{SSHA}abcdefghijklmnop==",
])("knows %s by its shape", (secret) => {
  expect(redact(`app:${secret}:19000`)).toMatch(/^app:\[redacted:[0-9a-f]{12}\]:19000$/);
});

test.each([
  "password: correct horse battery",
  "password=correct horse battery",
  'password = "correct \\" horse; battery"',
  "password: 'correct '' horse battery'",
  "amqp://app:correct@horse!battery@mq/",
  "password => Sensitive('correct horse battery')",
  'password = ENV["DB_PASSWORD"] || "correct horse battery"',
  "password: correct horse not battery",
  'password = " correct horse battery"',
  "-----BEGIN PRIVATE KEY-----\ncorrect\nhorse",
  "['-----BEGIN PRIVATE KEY-----', 'correcthorsebatterycorrecthorse', 'battery",
  `echo "-----BEGIN PRIVATE KEY-----" > k\n${"chmod 600 k\n".repeat(20)}echo "correcthorsebatterycorrecthorse" >> k`,
  "key: prod.api.key_Zq7correct9horse",
  "password_query = SELECT 'correct horse' AS password FROM accounts",
  "passwd: correct horse not battery",
  'password = decrypt("CORRECT_horse")',
  'a="x\\"y" password=")correct horse"',
  'echo "Password: " horse',
  'secret "Zq7correct9horse" created',
  "password: $" + "{db.pass-Zq7horse}",
  'passwords = ["correct", "horse", "battery"]',
  "passwords:\n- correct\n- horse battery\n",
])("removes all of the value in %j", (text) => {
  expect(redact(text)).not.toMatch(/correct|horse|battery/);
});

test.each([
  "PasswordAuthentication no",
  "PermitRootLogin prohibit-password",
  "PermitEmptyPasswords no",
  "%admin ALL=(ALL) NOPASSWD: ALL",
  "deploy ALL=(root) PASSWD: /usr/bin/systemctl",
  "update_password: always",
  "password_file = /etc/app/password",
  "ssl_certificate_key /etc/ssl/private/site.key;",
  "private_key: ~/.ssh/id_ed25519",
  "HostKey /etc/ssh/ssh_host_ed25519_key",
  "server_tokens off;",
  "proxy_pass http://backend1:8080;",
  "PASS_MAX_DAYS 90",
  "password requisite pam_pwquality.so retry=3",
  "password [success=1 default=ignore] pam_unix.so",
  "passwd: files systemd",
  "password_encryption = scram-sha-256",
  "/etc/passwd: Permission denied",
  "token_ttl: 3600",
  "password: {{ vault_password }}",
  "password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER",
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMadeUpKey0123456789 deploy@example.org",
  "https://example.org:8443/users/a@example.org",
  "mkdir -p /srv/app && mysql -P 3306 -p app",
  "The password is required",
  "Password policy",
  "passwd deploy1",
  "Installing python3-jwt libssl3",
  "smtp_sasl_password_maps = hash:/etc/postfix/sasl_passwd",
  "PWD=/home/deploy",
  "PWD=/repo/03-playbook",
  "keepalive_timeout 65;",
  "net.ipv4.tcp_syncookies = 1",
  "passwd:         sss files systemd",
  "passwd:\tfiles\tsss",
  "passwd: ldap [NOTFOUND=return] files",
  "totem {\n  token: 3000\n  token_retransmits_before_loss_const: 10\n}",
  "password sufficient pam_sss.so use_authtok",
  "item.update_password is defined",
  "PyJWT==2.6.0",
  "kpasswd\t\t464/tcp",
  'getent passwd "$user"',
  "# Set <keystore-password>\n# in the file",
  "proxy_set_header Authorization $http_authorization;",
  "http-request set-header X-Auth-Token %[var(txn.token)]",
  "<name>password.policy</name><value>strict</value>",
  "set community 65000:100 additive",
  "echo done | grep -c passwd",
  "echo 'app:x:1000:1000::/home/app:/bin/sh' >> /etc/passwd",
  "rsync -a /srv/app/ deploy@web1:/srv/app/",
  "docker pull library/nginx@sha256:0123456789abcdef",
  "journalctl -u nginx -p err",
  "ssh -l deploy -p 2222 web1",
  "smtpd_sasl_auth = private/auth",
  "The user account password has expired",
  "^(db_password=).*$",
  "ssh -p 2222 -A bastion.example.org",
  "password_query = SELECT name FROM accounts",
  "kpasswd_server = kdc2.example.org",
  'id_token_signed_response_alg = "ES256"',
  'PASSWORD_HASHERS = ["app.auth.hashers.Argon2Hasher"]',
  "rbd_secret_uuid = 0b1c2d3e-1111-2222-3333-444455556666",
  "existingSecret: shop-db",
  'namepass = ["cpu"]',
  "podman login --password-stdin registry.example.org",
  "ansible-playbook --ask-pass site",
  'API_TOKEN = os.environ["API_TOKEN"]',
  "password = open('/etc/app/db').read()",
  "# Each class is identified by a letter",
  "passwd: password updated successfully",
  "Bad token: signature has expired",
  'read -r -p "Password: " answer',
  "headers.set('Authorization', 'Bearer ' + token)",
  'secret "shop-db" not found',
  "BAD PASSWORD: The password is a palindrome",
  "olcPasswordHash: {CRYPT}",
  "ProxyPassReverse /socket ws://127.0.0.1:8080",
  "client-secret: $" + "{oidc.client-secret}",
  "apt-get install sshpass libssl3",
  "<key>VPNSubType</key>",
  "grep -q -- '-----BEGIN RSA PRIVATE KEY-----' site.pem\nsystemctl reload nginx",
  "auth = kerberos",
  "host_key = worker01",
  "key = prime256",
  "zfs send tank/postgres15@daily",
  "['ssh', '-p', '2222', 'web1']",
  "password_env: APP_DB_PASSWORD",
  "token_server = https://login.example.org:8443/",
  "password_query = SELECT password FROM accounts WHERE name = '%u'",
  "image_pull_secret: regcred",
  "keys:\n - jschmidt\n - deploy2024",
  "AllowUsers token mkowalczyk",
  "ssl_ciphers 'ECDHE-RSA-AES128-GCM-SHA256:!aNULL:!PSK:!RC4';",
  "SSLCipherSuite ECDHE-PSK-AES128-CBC-SHA:AES256-SHA",
  "priority = NORMAL:-PSK:-VERS-TLS1.0",
  "key_mgmt=WPA-PSK WPA-PSK-SHA256",
  "host all all 192.0.2.0/24 password clientcert=verify-full",
  '"last_login": "2026-03-01T05:06:17.207"',
  "quota_secrets = -1",
  "return 301 /wiki/$1$is_args$args;",
  "-w /etc/passwd -p wa -k identity",
  "echo y | keytool -importcert -file site.pem",
  "mongod --auth localhost:27017",
  "acmectl --auth ldap://dc1",
  "connect target /",
  "ssh -l deploy -i id_deploy -p 2222 web1",
  "sudo -u app -H mkdir -p backup2026",
  "echo worker01 | md5sum",
  '"passwordPolicy": {\n  "value": "strict"',
  "<arg>--password-file</arg><arg>/etc/app/login</arg>",
  "SELECT 'bcrypt' AS password_type",
])("leaves %j readable", (text) => {
  expect(redact(text)).toBe(text);
});

test("a marker depends on the key and on the secret", () => {
  expect(createRedactor({ key: "other" }).text(`password=${SECRET}`)).not.toContain(MARKER);
  expect(redact(`password=${SECRET}x`)).not.toContain(MARKER);
});

test("a project's pattern removes its first group or its match, and leaves markers alone", () => {
  const { text } = createRedactor({ key: "test", patterns: ["licence (\\w+)", "[0-9a-f]{12}", "(a+)+$"] });
  expect(text(`é😀 licence ${SECRET} ${MARKER}`)).toBe(`é😀 licence ${MARKER} ${MARKER}`);
  expect(text(`${"A".repeat(5).concat("xa".repeat(5000))}!`)).toContain("xa!");
  expect(["(", "(?<=a)b(?=c)", "a*", "corp-\\d+"].map((pattern) => patternProblem(pattern) !== null)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test("any secret in any syntax among any lines is removed", () => {
  const secret = fc.stringMatching(/^[A-Z][a-z]{3}[0-9][A-Za-z0-9]{7,20}$/);
  const line = fc.stringMatching(/^[a-z =:.]{0,30}$/);
  const property = fc.property(fc.constantFrom(...syntaxes), secret, line, line, (syntax, value, before, after) => {
    expect(redact(`${before}\n${syntax.replace("§", value)}\n${after} ${value}`)).not.toContain(value);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("any text keeps its lines, and redacting it again changes nothing", () => {
  const piece = fc.oneof(
    fc.string({ maxLength: 4 }),
    fc.constantFrom(...syntaxes).map((syntax) => syntax.replace("§", SECRET)),
    fc.constantFrom("password", "token", "key", ": ", "=", " ", "\n", '"', "'", "--", "://", "@", MARKER, "abc123def"),
  );
  const property = fc.property(fc.array(piece), (parts) => {
    const once = redact(parts.join(""));
    expect(once.split("\n")).toHaveLength(parts.join("").split("\n").length);
    expect(redact(once)).toBe(once);
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
