import { execFileSync } from "node:child_process";
import { chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startPostgres } from "../../../scripts/postgres-server.mjs";
import { root } from "../../../scripts/ready.mjs";
import { openMigrated } from "./installation.ts";
import { SetupError } from "./settings.ts";
import { newPostgresDatabase, queryPostgres } from "./testing/databases.ts";

const urls = { plain: "", tls: "" };
let certificate: string;
let postgres: Awaited<ReturnType<typeof startPostgres>>;

/** Beside the suite's own server, one that takes only TLS, with a certificate that it signed itself for `localhost`. */
beforeAll(async () => {
  urls.plain = await newPostgresDatabase();
  postgres = await startPostgres();
  urls.tls = `${postgres.url}/postgres`;
  const [{ data_directory: data }] = await queryPostgres(urls.tls, "show data_directory");
  const key = join(data, "server.key");
  certificate = join(data, "server.crt");
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  chownSync(key, statSync(data).uid, statSync(data).gid);
  await queryPostgres(urls.tls, "alter system set ssl = on");
  writeFileSync(join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
  postgres.crash();
  postgres.start();
});
afterAll(() => postgres.stop());

const opening = (url: string) =>
  openMigrated({ kind: "postgres", url: url.replace("CA", certificate) }, root).then(
    (store) => store.close().then(() => "opens"),
    (error) => (error instanceof SetupError ? error.message : Promise.reject(error)),
  );

it.each([
  ["tls", "sslmode=require", /not trusted.*sslrootcert=.*uselibpqcompat=true/],
  ["tls", "sslmode=prefer", /not trusted/],
  ["tls", "sslrootcert=system&uselibpqcompat=true", /not trusted/],
  ["tls", "sslmode=require&sslrootcert=CA", /for another name/],
  ["tls", "sslmode=verify-full&sslrootcert=CA&host=localhost", /^opens/],
  ["tls", "", /without TLS.*Add sslmode/],
  ["tls", "sslmode=require&uselibpqcompat=true", /^opens/],
  ["tls", "sslmode=allow&uselibpqcompat=true", /^opens/],
  ["tls", "uselibpqcompat=true", /^opens/],
  ["tls", "sslmode=verify-ca&uselibpqcompat=true", /needs a CA/],
  ["tls", "sslmode=verify-ca&sslrootcert=CA&uselibpqcompat=true", /^opens/],
  ["tls", "sslmode=verify-full&sslrootcert=CA&uselibpqcompat=true", /for another name/],
  ["plain", "sslmode=prefer", /offers no TLS/],
  ["plain", "sslmode=prefer&uselibpqcompat=true", /^opens/],
  ["plain", "sslmode=require&uselibpqcompat=true", /offers no TLS/],
])("on a %s server, with ?%s: %s", async (server, query, outcome) => {
  expect(await opening(`${urls[server]}?${query}`)).toMatch(outcome);
});
