import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readSettings, settingNames } from "./settings.ts";

it("needs nothing set, and takes an empty value as none", () => {
  expect(readSettings({ PORT: "", DRIFTSIFT_DATABASE_URL: "", DRIFTSIFT_ADMIN_TOKEN: " " })).toMatchObject({
    ...{ host: "127.0.0.1", port: 8420, adminToken: undefined },
    ...{ database: { kind: "sqlite" }, limits: { maxBytes: 256 * 2 ** 20 } },
  });
});

it.each([
  [{ PORT: "http" }, /PORT: must be a whole number/],
  [{ DRIFTSIFT_PUBLIC_URL: "drift.example.org" }, /PUBLIC_URL: must be a URL/],
  [{ DRIFTSIFT_PUBLIC_URL: "https://example.org/drift" }, /no path/],
  [
    { DRIFTSIFT_DATABASE_URL: "mysql://root:hunter2@db" },
    /^DRIFTSIFT_DATABASE_URL: must be a URL such as postgres:[^2]*$/,
  ],
  [{ DRIFTSIFT_TRUST_PROXY: "nginx" }, /TRUST_PROXY: must be/],
  [{ DRIFTSIFT_OIDC_ROLES: "ops=admin" }, /OIDC_ROLES: must be JSON/],
  [{ DRIFTSIFT_OIDC_ISSUER: "https://id.example.org" }, /CLIENT_ID/],
])("names what is wrong with %o", (environment, message) => {
  expect(() => readSettings(environment)).toThrow(message);
});

it("has every setting in the documented table", () => {
  const page = readFileSync(new URL("../../../docs/settings.md", import.meta.url), "utf8");
  expect(settingNames.filter((name) => !page.includes(`| \`${name}\` |`))).toEqual([]);
});
