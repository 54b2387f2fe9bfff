import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { openApp, useApp } from "../testing/app.ts";
import { cookieIn, fromDashboard, invite, joinBy, newProjectName, password } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { input } from "../testing/recorded.ts";
import { makeLink } from "./one-time-links.ts";
import { signOnAccount } from "./sso-account.ts";

describe.each(databases)("accounts on %s", (kind) => {
  const server = useApp(kind, { DRIFTSIFT_SIGN_IN_ATTEMPTS: "3", DRIFTSIFT_TRUST_PROXY: "127.0.0.1" });
  const newProject = async () => (await server.admin.ok("POST", "/projects", { name: newProjectName() })).name;
  const signIn = (email: string, typed: string, headers = {}) =>
    server.admin.as({ ...fromDashboard, ...headers }).call("POST", "/session", { email, password: typed });
  const whoIs = async (client) => (await client.get("/session")).user?.email ?? null;

  it("makes exactly one first admin, however many setup links were printed", async () => {
    const link = async () => (await server.services.store.write((db) => makeLink(db, "", { purpose: "setup" }))).url;
    const attempts = await Promise.allSettled(
      [await link(), await link()].map((url) => joinBy(server.admin, url, "Admin")),
    );
    expect(attempts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await server.admin.all("/users")).toMatchObject([{ admin: true }]);
  });

  it("stores no password, token or session as it was given", async () => {
    const project = await newProject();
    const { user } = await invite(server.admin, project, "viewer");
    const session = cookieIn(await signIn(user.email.toUpperCase(), password)).split("=")[1];
    const { token } = await server.admin.ok("POST", `/projects/${project}/tokens`, { name: "ci", scope: "upload" });
    const tables = ["users", "sessions", "tokens", "audit"].map((table) =>
      server.services.store.db.selectFrom(table).selectAll().execute(),
    );
    const stored = JSON.stringify(await Promise.all(tables));
    expect(session).toHaveLength(43);
    for (const secret of [password, session, token]) expect(stored).not.toContain(secret);
  });

  it("uses an invitation once, and keeps it when the attempt is refused", async () => {
    const [first, second] = [await newProject(), await newProject()];
    const member = await invite(server.admin, first, "viewer");
    const token = (await server.admin.ok("POST", `/projects/${second}/invitations`, { role: "reviewer" })).url.split(
      "#",
    )[1];
    const taken = { token, email: member.user.email, name: "Other", password };
    expect((await server.admin.as(fromDashboard).call("POST", "/join", taken)).status).toBe(409);
    await member.ok("POST", "/join", { token });
    expect((await member.get(`/projects/${second}`)).role).toBe("reviewer");
    expect((await member.call("POST", "/join", { token })).status).toBe(404);
  });

  it("ends other sessions on a password change, and all of them on disabling", async () => {
    const member = await invite(server.admin, await newProject(), "viewer");
    const { email, id } = member.user;
    expect(
      (await member.call("POST", "/session/password", { current: "wrong", password: "another password" })).status,
    ).toBe(400);
    const changed = await member.call("POST", "/session/password", { current: password, password: "another password" });
    const renewed = server.admin.as({ cookie: cookieIn(changed) });
    expect([await whoIs(member), await whoIs(renewed)]).toEqual([null, email]);
    await server.admin.ok("PATCH", `/users/${id}`, { disabled: true });
    expect(await whoIs(renewed)).toBeNull();
    expect((await signIn(email, "another password")).status).toBe(401);
  });

  it("limits sign-in attempts, also when they come at once, without locking other addresses out", async () => {
    const { email } = (await invite(server.admin, await newProject(), "viewer")).user;
    const guesser = { "x-forwarded-for": "192.0.2.7" };
    for (let guess = 0; guess < 3; guess++) expect((await signIn(email, "wrong", guesser)).status).toBe(401);
    expect(await signIn(email, password, guesser)).toMatchObject({
      status: 429,
      body: { detail: expect.stringMatching(/DRIFTSIFT_SIGN_IN_ATTEMPTS/) },
    });
    expect((await signIn(email, password)).status).toBe(200);
    const burst = await Promise.all(
      Array.from({ length: 12 }, () => signIn(email, "wrong", { "x-forwarded-for": "192.0.2.8" })),
    );
    expect(burst.filter(({ status }) => status === 401)).toHaveLength(3);
  });

  it("refuses a write that another site could have sent", async () => {
    const project = await newProject();
    const { email } = (await invite(server.admin, project, "admin")).user;
    const forged = server.admin.as({ cookie: cookieIn(await signIn(email, password)) });
    expect((await forged.call("POST", `/projects/${project}/runs`, input("clean.json"))).status).toBe(403);
    expect((await forged.call("GET", `/projects/${project}/runs`)).body.items).toEqual([]);
  });

  it("gives safe cookies and outside links behind a proxy", async () => {
    const project = await newProject();
    const { email } = (await invite(server.admin, project, "viewer")).user;
    const proxied = { "x-forwarded-proto": "https", "x-forwarded-host": "drift.example.org" };
    expect(String((await signIn(email, password, proxied)).headers["set-cookie"])).toMatch(
      /HttpOnly; Secure; SameSite=Lax/,
    );
    const upload = await server.admin.call("POST", `/projects/${project}/runs`, input("clean.json"), proxied);
    expect(upload.body.runs[0].url).toMatch(`https://drift.example.org/projects/${project}/runs/`);
  });

  it("notes a token's use, and refuses it once it has expired or is revoked", async () => {
    const project = await newProject();
    const make = (more = {}) =>
      server.admin.ok("POST", `/projects/${project}/tokens`, { name: "ci", scope: "read", ...more });
    const read = ({ token }) => server.admin.withToken(token).call("GET", `/projects/${project}/runs`);
    const expiresAt = new Date(Date.now() + 1500);
    const [brief, lasting] = [await make({ expiresAt }), await make()];
    expect((await read(lasting)).status).toBe(200);
    await expect.poll(async () => (await server.admin.all(`/projects/${project}/tokens`))[0].lastUsedAt).not.toBeNull();
    await server.admin.ok("DELETE", `/projects/${project}/tokens/${lasting.id}`);
    await sleep(+expiresAt - Date.now() + 10);
    expect(await read(lasting)).toMatchObject({ status: 401, body: { detail: expect.stringMatching(/revoked/) } });
    expect(await read(brief)).toMatchObject({ status: 401, body: { detail: expect.stringMatching(/expired/) } });
    const log = await server.admin.all(`/projects/${project}/audit?limit=1`);
    expect(log.map(({ action }) => action)).toEqual(["token.revoked", "token.made", "token.made", "project.created"]);
  });

  it("sets roles from groups at each sign-on, and opens an existing account only to a verified address", async () => {
    const project = await newProject();
    const sso = {
      issuer: "https://id.example.org",
      groupsClaim: "groups",
      roles: { ops: { [project]: "reviewer" }, all: { "*": "viewer" } },
    };
    const signOn = (claims) =>
      server.services.store.write((db) => signOnAccount(db, sso, { claims, groups: claims.groups ?? [] }));
    const roleAfter = async (groups: string[]) => {
      const { id } = await signOn({ sub: "1", email: "sso@example.org", groups });
      return (await server.admin.all(`/projects/${project}/members`)).find((member) => member.id === String(id))?.role;
    };
    expect([await roleAfter(["all", "ops"]), await roleAfter(["all"]), await roleAfter(["constructor"])]).toEqual([
      "reviewer",
      "viewer",
      undefined,
    ]);
    const { email, id } = (await invite(server.admin, project, "admin")).user;
    await expect(signOn({ sub: "2", email })).rejects.toMatchObject({ status: 409 });
    expect(String((await signOn({ sub: "2", email, email_verified: true })).id)).toBe(id);
    expect((await signIn(email, password)).status).toBe(401);
  });
});

it("limits the rate of requests, and says when to come back", async () => {
  const { admin, app, close } = await openApp("sqlite", { DRIFTSIFT_REQUESTS_PER_MINUTE: "2" });
  const answers = [];
  for (let request = 0; request < 3; request++) answers.push(await admin.call("GET", "/projects"));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 429]);
  expect(answers[2].body.detail).toMatch(/DRIFTSIFT_REQUESTS_PER_MINUTE/);
  expect(Number(answers[2].headers["retry-after"])).toBeGreaterThan(0);
  expect((await app.inject("/healthz")).statusCode).toBe(200);
  await close();
});
