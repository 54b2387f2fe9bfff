import { describe, expect, it, onTestFinished } from "vitest";
import { readSettings } from "../settings.ts";
import { openApp } from "../testing/app.ts";
import { cookieIn, fromDashboard, invite, password } from "../testing/client.ts";
import { client, readers, startIdentityProvider } from "../testing/identity-provider.ts";
import { openProvider } from "./identity-provider.ts";

const [basic, post] = ["client_secret_basic", "client_secret_post"];
const ops = "fee2c45b-915a-4a64-b130-f4eb9e75525e";

async function providerWith(methods: string[] | undefined, read = readers.bodyOrRawBasic) {
  const provider = await startIdentityProvider(methods, read);
  onTestFinished(provider.close);
  const env = {
    DRIFTSIFT_OIDC_ISSUER: provider.issuer,
    DRIFTSIFT_OIDC_CLIENT_ID: client.id,
    DRIFTSIFT_OIDC_CLIENT_SECRET: client.secret,
    DRIFTSIFT_OIDC_ROLES: JSON.stringify({ [ops]: { infra: "reviewer" } }),
  };
  return { provider, env };
}

/** Answers a way to have one person identified, without the app. */
async function identifying(env: Record<string, string>) {
  const { begin, identify } = await openProvider(readSettings(env).sso);
  return async () => {
    const { challenge } = await begin("http://127.0.0.1/back");
    const query = new URLSearchParams({
      state: challenge.state,
      code: JSON.stringify({ nonce: challenge.nonce, sub: "1" }),
    });
    return (await identify(new URL(`http://127.0.0.1/back?${query}`), challenge)).claims.sub;
  };
}

async function startSignOn() {
  const { provider, env } = await providerWith([post]);
  const { admin, close } = await openApp("sqlite", env);
  onTestFinished(close);
  await admin.ok("POST", "/projects", { name: "infra" });

  /** Answers the address of whoever is then signed in, or the error. */
  async function comeBack(from: string, cookie: string, claims: object): Promise<string> {
    const { state, nonce } = Object.fromEntries(new URL(from).searchParams);
    const query = new URLSearchParams({ state, code: JSON.stringify({ nonce, ...claims }) });
    const { headers } = await admin.as({ cookie }).call("GET", `/sso/callback?${query}`);
    const session = /driftsift_session=[^;]+/.exec(String(headers["set-cookie"]))?.[0] ?? "";
    const error = new URL(headers.location).searchParams.get("error");
    return error ?? (await admin.as({ cookie: session }).get("/session")).user.email;
  }
  async function signOn(claims: object) {
    const start = await admin.as({}).call("GET", "/sso/start");
    return comeBack(start.headers.location, cookieIn(start), claims);
  }
  const roles = async () => (await admin.all("/projects/infra/members")).map(({ role }) => role);
  return { provider, admin, signOn, comeBack, roles };
}

it.each([
  ["lists the body first, and misreads Basic", [post, basic], readers.bodyOrRawBasic, {}, ["post", "post"]],
  ["lists nothing", undefined, readers.basic, {}, ["basic", "basic"]],
  ["holds the client to its second way", [post, basic], readers.basic, {}, ["post", "basic", "basic"]],
  ["lists the wrong way", [basic], readers.body, { DRIFTSIFT_OIDC_AUTH_METHOD: post }, ["post", "post"]],
])("signs on at a provider that %s", async (_, methods, read, more, asked) => {
  const { provider, env } = await providerWith(methods, read);
  const signOn = await identifying({ ...env, ...more });
  expect([await signOn(), await signOn(), provider.asked]).toEqual(["1", "1", asked]);
});

it("names the settings when the provider refuses the client", async () => {
  const { env } = await providerWith([post, basic], readers.body);
  const signOn = await identifying({ ...env, DRIFTSIFT_OIDC_CLIENT_SECRET: "expired" });
  await expect(signOn()).rejects.toThrow(/refused.*DRIFTSIFT_OIDC_CLIENT_SECRET/);
});

describe("with Entra ID", () => {
  it("joins an account to a verified domain, or to whoever gives its password", async () => {
    const { admin, signOn, comeBack } = await startSignOn();
    const { email: first } = (await invite(admin, "infra", "viewer")).user;
    expect(await signOn({ sub: "1", email: first, xms_edov: false })).toMatch(/Connect single sign-on/);
    expect(await signOn({ sub: "1", email: first, xms_edov: true })).toBe(first);

    const { email } = (await invite(admin, "infra", "viewer")).user;
    const signIn = () => admin.as(fromDashboard).call("POST", "/session", { email, password });
    const session = cookieIn(await signIn());
    const begin = (body = { password }) =>
      admin.as({ ...fromDashboard, cookie: session }).call("POST", "/sso/connect", body);
    async function connect(sub: string, cookie = session) {
      const begun = await begin();
      return comeBack(begun.body.url, `${cookie}; ${cookieIn(begun)}`, { sub });
    }
    expect((await begin({ password: "wrong" })).status).toBe(400);
    expect(await connect("1")).toMatch(/belongs to the account/);
    expect(await connect("2", "")).toMatch(/signed out meanwhile/);
    expect([await connect("2"), await signOn({ sub: "2" })]).toEqual([email, email]);
    expect((await signIn()).status).toBe(401);
  });

  it("asks Graph for groups that are too many, and takes no role away while it cannot", async () => {
    const { provider, admin, signOn, roles } = await startSignOn();
    const person = { sub: "1", email: "one@example.org" };
    const endpoint = `${provider.issuer}/elsewhere`;
    const tooMany = { ...person, _claim_names: { groups: "src1" }, _claim_sources: { src1: { endpoint } } };
    await signOn({ ...person, groups: [ops] });
    expect([await signOn(tooMany), await roles()]).toEqual([
      expect.stringMatching(/past 200.*User.Read/),
      ["reviewer"],
    ]);
    provider.graphGroups = [];
    expect([await signOn(tooMany), await roles()]).toEqual([person.email, []]);
    provider.graphGroups = [ops];
    expect([await signOn(tooMany), await roles()]).toEqual([person.email, ["reviewer"]]);

    provider.graphGroups = null;
    const [{ id }] = await admin.all("/projects/infra/members");
    await admin.ok("PATCH", `/projects/infra/members/${id}`, { role: "viewer" });
    expect([await signOn(tooMany), await roles()]).toEqual([person.email, ["viewer"]]);
  });
});
