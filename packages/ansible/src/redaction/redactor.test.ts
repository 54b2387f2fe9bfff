import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { createRedactor, type JsonObject, placedResults, redactionMarker } from "../index.ts";
import { documentWith, onlyRun, sampleText } from "../testing/samples.ts";

const SECRET = "Zq7made9upXw";
const marker = expect.stringMatching(new RegExp(`^${redactionMarker}$`));

function redacted(results: JsonObject[], options = {}) {
  const redactor = createRedactor({ key: "test", ...options });
  const run = redactor.run(onlyRun(documentWith(...results)));
  expect(redactor.run(structuredClone(run))).toEqual(run);
  return JSON.parse(JSON.stringify(placedResults(run).map(({ result }) => result.data)));
}

test("a recorded run loses every planted secret and keeps the rest", () => {
  const kept = JSON.stringify(createRedactor({ key: "test" }).run(onlyRun(sampleText("secrets.json"))));
  expect(kept).not.toContain("Pl4nted");
  for (const text of ["pool: 12", "north-1", "Password on a command line", "BEGIN PRIVATE KEY"])
    expect(kept).toContain(text);
});

test.each<[string, JsonObject]>([
  ["a nested key", { ansible_facts: { app: { adminPassword: SECRET } } }],
  ["a structure of secrets", { item: { credentials: { db: [SECRET] } } }],
  ["a name and value", { item: { key: "db_password", value: SECRET } }],
  ["ini_file's option", { invocation: { module_args: { option: "password", value: SECRET } } }],
  ["a header", { invocation: { module_args: { headers: { Authorization: `Bearer ${SECRET}` } } }, msg: SECRET }],
  ["an argument list", { cmd: ["mysql", "-u", "root", `-p${SECRET}`] }],
  ["an argument with spaces", { cmd: ["app", "--password", `two ${SECRET} words`] }],
  ["a script in an argument", { cmd: ["sh", "-c", `app --token ${SECRET} && true`] }],
  ["a key in lines", { stdout_lines: ["-----BEGIN PRIVATE KEY-----", SECRET, "-----END PRIVATE KEY-----"] }],
  ["a key file's diff", { diff: [{ before: "", after: `${SECRET}\n` }], invocation: { dest: "/etc/app/site.key" } }],
  [
    "a shadow file's diff",
    { diff: { before_header: "/etc/shadow (content)", before: `app:${SECRET}:1:\n`, after: "" } },
  ],
  ["a loop item's file", { results: [{ dest: "/home/app/.vault_pass", diff: { before: "", after: SECRET } }] }],
  ["a printed key file", { cmd: ["cat", "/etc/app/token"], stdout: SECRET, stdout_lines: [SECRET] }],
  ["a Kubernetes secret", { result: { kind: "Secret", data: { db: SECRET } } }],
  ["the xml module", { invocation: { module_args: { xpath: "/config/db/password", value: SECRET } } }],
  ["an attribute of XML", { invocation: { module_args: { xpath: "/db", attribute: "password", value: SECRET } } }],
  ["a property of XML", { invocation: { module_args: { xpath: "//p[name='db.password']/value", value: SECRET } } }],
  ["a replacement", { invocation: { module_args: { regexp: "^(db_pass\\s*=).*", replace: `\\1${SECRET}` } } }],
  ["a form's pairs", { invocation: { module_args: { body: [["password", SECRET]] } } }],
  ["the registry", { invocation: { module_args: { name: "DefaultPassword", data: SECRET } } }],
  ["a login tool's input", { cmd: ["kinit", "admin"], invocation: { module_args: { stdin: SECRET } } }],
  ["an option's input", { invocation: { module_args: { _raw_params: "app --password-stdin", stdin: SECRET } } }],
  ["an answer to a prompt", { invocation: { module_args: { responses: { "Password for user": SECRET } } } }],
  ["a continued command's words", { cmd: ["redis-cli", "\n", "-h", "db", "\n-a", SECRET] }],
  ["a list of passwords", { dest: "/etc/postfix/relay_passwords", diff: { before: "", after: `mx bob:${SECRET}` } }],
  ["a file that is named a token", { diff: { before_header: "/etc/app/api-token", before: "", after: SECRET } }],
  ["a loop's pair", { item: ["admin_password", SECRET] }],
  [
    "a request's whole body",
    { invocation: { module_args: { url: "https://repo/bob/change-password", body: SECRET } } },
  ],
  ["a word printed on request", { cmd: "acmectl show-token", stdout: SECRET, stdout_lines: [SECRET] }],
  ["the first line of an answer", { cmd: "acmectl initial-password", stdout: `${SECRET}\n\nChange it soon.` }],
  ["a vendor's header", { invocation: { module_args: { headers: { "X-Acme-Api": SECRET } } } }],
  ["a file of accounts", { dest: "/etc/cache/auth", diff: { before: "", after: `bob ${SECRET}` } }],
  ["an account and its password", { dest: "/etc/cache/auth", diff: { prepared: `+eve:${SECRET}` } }],
  ["a comparison with a vague name", { false_condition: `role_secret_id != '${SECRET}'` }],
  ["a Secret's field", { cmd: "kubectl get secret db -o jsonpath='{.data.url}'", stdout: `db ${SECRET}` }],
  ["an object's key", { password: SECRET, seen: { [SECRET]: true }, msg: `x${SECRET}x` }],
  ["__proto__", JSON.parse(`{"__proto__": {"password": "${SECRET}"}, "a": {"__proto__": "token=${SECRET}"}}`)],
])("removes a secret from %s", (_, result) => {
  expect(JSON.stringify(redacted([result]))).not.toContain(SECRET);
});

test("a plainly generated word in a command or as its output needs no name", () => {
  const word = "q7XvK2mZr9TbW4nYc8Ld";
  const results: JsonObject[] = [
    { cmd: `enrol web1 '${word}'`, stderr: `refused ${word}` },
    { cmd: ["enrol", "web1", word] },
    { invocation: { module_args: { _raw_params: `enrol web1 ${word}` } } },
    { cmd: "enrol", stdout: word, stdout_lines: [word] },
  ];
  for (const result of results) expect(JSON.stringify(redacted([result]))).not.toContain(word);
});

test("a long secret has one marker wherever it stands", () => {
  const token = Array.from({ length: 500 }, (_, n) => `T${n}`).join("");
  const [result] = redacted([{ token, msg: `sent ${token}.` }]);
  expect(result).toEqual({ token: marker, msg: `sent ${result.token}.` });
});

test("a slurped file with a secret is hidden, and one without stays", () => {
  const slurp = (text: string) => ({ encoding: "base64", content: btoa(text) });
  expect(redacted([slurp(`password=${SECRET}`), slurp("pool=12")])).toEqual([
    { encoding: "base64", content: marker },
    slurp("pool=12"),
  ]);
});

test("what is no secret stays", () => {
  const result = {
    item: { key: "net.ipv4.ip_forward", value: "1" },
    invocation: {
      module_args: {
        ...{ password: "NOT_LOGGING_PASSWORD", login_password: null, update_password: "always", password_lock: false },
        ...{ key: "ssh-ed25519 AAAAC3Nza1 deploy", ssh_key_file: ".ssh/id_rsa", private_key: "/etc/ssl/site.key" },
      },
    },
    groups: ["secrets", "docker"],
    cmd: ["passwd", "--status", "app"],
    dest: "/etc/pam.d/common-password",
    diff: { prepared: "+minlen = 12" },
    checksum_src: "da39a3ee5e6b4b0d3255bfef95601890afd80709",
  };
  expect(redacted([result])).toEqual([result]);
});

test.each<JsonObject>([
  { dest: "/etc/default/valkey", diff: { prepared: "+ULIMIT=65536" } },
  { dest: "/etc/cron.d/rotate-token", diff: { prepared: "+0 3 * * * root rotate" } },
  { dest: "/etc/cron.daily/app", src: "app-token.j2", diff: { prepared: "+exec rotate" } },
  { dest: "/opt/app/renew-secret", diff: { prepared: "+exec rotate" } },
  { totem: { token: 3000 }, item: { option: "token", value: "10000" } },
  { item: { key: "X11Forwarding", value: "no" } },
  { cmd: ["psql", "app"], stdin: "VACUUM;" },
  { xpath: "/config/password-policy/@length", value: "12" },
  { cmd: "kafka-storage format --cluster-id q7XvK2mZr9TbW4nYc8Ld" },
  { cmd: "Get-VMImage Ubuntu2204ServerImage GetNetAdapterBinding", stdout: "WindowsServer2022Core" },
  { cmd: "systemctl is-active token-refresh", stdout: "inactive" },
  { cmd: "git rev-parse HEAD", stdout: "9fceb02d0ae598e95dc970b74767f19372d61af8" },
  { cmd: "grep -ow deploy2024 /etc/passwd || useradd deploy2024", stdout: "deploy2024" },
  { cmd: "grep -ow deploy2024 /etc/app/token-users || enrol deploy2024", stdout: "deploy2024" },
  { cmd: "getent passwd bob", stdout: "bob:x:1001:1001:Bob:/home/bob:/bin/bash" },
  { cmd: "grep bob /etc/passwd", stdout: "bob:x:1001:1001:Bob:/home/bob:/bin/bash" },
  { cmd: "md5sum < /etc/passwd | cut -c1-32", stdout: "9f86d081884c7d659a2feaa0c55ad015" },
  { cmd: "sealed-secrets --version", stdout: "v0.24.5-RC1" },
  { cmd: "kubectl get secret app -o jsonpath={.metadata.uid}", stdout: "5f0c2a9b-e417-4c81-9d2e-0a1b2c3d4e5f" },
  { dest: "/etc/nginx/conf.d/auth", diff: { prepared: "-allow 10.0.0.0/8;\n+allow all;\n+internal;" } },
  { dest: "/etc/rsyslog.d/auth", diff: { prepared: "-auth.* /var/log/auth.log\n+auth.* /dev/null" } },
  { dest: "/etc/pam.d/auth", diff: { prepared: "+auth required pam_unix.so\n+@include common-auth" } },
  { ssh_keys: ["jschmidt"] },
  { item: ["passwd", "sudo"] },
  { url: "https://repo/bob/password", body: "state=expired" },
  { cmd: "pwgen > /etc/id", stdout: "skipped, since /etc/id exists" },
])("a name alone hides no evidence in %j", (result) => {
  expect(redacted([structuredClone(result)])).toEqual([result]);
});

test("a word in a comment is a sample only in the file of the software that it names", () => {
  const written = (dest: string) => ({ dest, diff: { before: "", after: "# password = marlin\nuser = marlin\n" } });
  const [own, other] = redacted([written("/etc/marlin/app.ini"), written("/etc/app/app.ini")]);
  expect(own.diff.after).toMatch(/^# password = \[redacted:\w+\]\nuser = marlin\n$/);
  expect(other.diff.after).not.toContain("marlin");
});

test("of two names beside a value, the surer one counts", () => {
  const [result] = redacted([{ name: "token_user", option: "password", value: "swordfish" }]);
  expect(result.value).toEqual(marker);
});

test("a password that is an ordinary word does not hide what the task manages", () => {
  const [result] = redacted([{ password: "postgres", owner: "postgres", msg: "postgresql took postgres" }]);
  expect(result).toEqual({ password: marker, owner: "postgres", msg: `postgresql took ${result.password}` });
});

test("a secret from one task is removed from another's output", () => {
  expect(redacted([{ msg: SECRET }, { ansible_facts: { token: SECRET } }])[0]).toEqual({ msg: marker });
});

test("a diff still shows which line changed, and its digest equals the keyed checksum", () => {
  const [before, after] = ["user=app\npassword=Old1made\n", "user=app\npassword=New2made\n"];
  const checksum = createHash("sha1").update(after).digest("hex");
  for (const storeFileContents of [true, false]) {
    const [result] = redacted([{ checksum, diff: { before, after } }], { storeFileContents });
    const [found, wanted] = [result.diff.before.split("\n"), result.diff.after.split("\n")];
    expect(wanted.map((line: string, index: number) => line === found[index])).toEqual([true, false, true]);
    expect(wanted[0]).toEqual(storeFileContents ? "user=app" : marker);
    expect([result.checksum, result.diff.after_digest]).toEqual([marker, result.checksum]);
  }
});

test("without file contents, arguments that hold content go too", () => {
  const args = { line: "pool=12", block: "a\nb", content: "c", path: "/etc/app" };
  const [{ invocation }] = redacted([{ invocation: { module_args: args } }], { storeFileContents: false });
  expect(invocation.module_args).toMatchObject({ line: marker, content: marker, path: "/etc/app" });
  expect(invocation.module_args.block.split("\n")).toEqual([marker, marker]);
});

test("names lose secrets and keep words", () => {
  const names = [`Log in with token=${SECRET}`, "secrets : Rotate", "Password: rotate it"];
  const run = onlyRun(
    names.reduce((text, name) => text.replace('"Task"', JSON.stringify(name)), documentWith({}, {}, {})),
  );
  const [first, ...others] =
    createRedactor({ key: "test" })
      .run(run)
      .plays[0]?.tasks.map(({ name }) => name) ?? [];
  expect([first, others]).toEqual([expect.stringMatching(/^Log in with token=\[redacted/), names.slice(1)]);
});

test("a loop of 10,000 items, each with its own secret, loses them all", () => {
  const results = Array.from({ length: 10_000 }, (_, n) => ({
    item: { token: `${SECRET}${n}` },
    stdout: `used ${SECRET}${n}`,
  }));
  expect(JSON.stringify(redacted([{ results }]))).not.toContain(SECRET);
});
