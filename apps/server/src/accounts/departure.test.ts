import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { audit, links, members, migrate, openStore, projects, tokens, users } from "@driftsift/store";
import { describe, expect, it, onTestFinished } from "vitest";
import { root } from "../../../../scripts/ready.mjs";
import { useApp } from "../testing/app.ts";
import { invite, joinBy } from "../testing/client.ts";
import { databases, newPostgresDatabase } from "../testing/databases.ts";
import { folderForTest } from "../testing/processes.ts";
import { edit, startStory } from "../testing/story.ts";
import { settleFormerAssignees } from "./departure.ts";
import { signOnAccount } from "./sso-account.ts";

describe.each(databases)("somebody who loses a role, on %s", (kind) => {
  const server = useApp(kind);

  /** An admin with an open invitation, a token and a finding, beside those of the admin token. */
  async function settledAdmin() {
    const { admin } = server;
    const story = await startStory(admin);
    await story.check({ a: edit });
    const path = `/projects/${story.project}`;
    const leaver = await invite(admin, story.project, "admin", "Leaver");
    const made = [];
    for (const maker of [admin, leaver])
      made.push({
        ...(await maker.ok("POST", `${path}/invitations`, { role: "admin" })),
        ...(await maker.ok("POST", `${path}/tokens`, { name: "ci", scope: "read" })),
      });
    await story.decide({ assignee: leaver.user.id });
    const left = async () => ({
      invitations: (await admin.all(`${path}/invitations`)).map(({ madeBy }) => madeBy),
      tokens: (await admin.all(`${path}/tokens`)).map(({ madeBy, makerLeft }) => madeBy + (makerLeft ? " (left)" : "")),
      assignee: (await story.finding()).assignee?.name,
    });
    return { story, path, leaver, id: leaver.user.id, theirs: made[1], left };
  }

  it("cannot come back through their own invitation, and their tokens are shown until they are revoked", async () => {
    const { story, path, leaver, id, theirs, left } = await settledAdmin();
    const both = ["Leaver", "Admin token"];
    expect(await left()).toEqual({ invitations: both, tokens: both, assignee: "Leaver" });
    await server.admin.ok("DELETE", `${path}/members/${id}`);
    expect(await left()).toEqual({ invitations: ["Admin token"], tokens: ["Leaver (left)", "Admin token"] });
    expect((await leaver.call("POST", "/join", { token: theirs.url.split("#")[1] })).status).toBe(404);
    expect(await server.admin.all(`${path}/tokens?maker=${id}`)).toMatchObject([{ id: theirs.id }]);
    expect(await server.admin.all(`/users/${id}/tokens`)).toMatchObject([{ id: theirs.id, project: story.project }]);
    expect(JSON.stringify(await server.admin.get(`/findings/${(await story.finding()).id}`))).toContain(
      "Unassigned, since Leaver no longer has access.",
    );

    await leaver.ok("POST", "/join", {
      token: (await server.admin.ok("POST", `${path}/invitations`, { role: "admin" })).url.split("#")[1],
    });
    await expect(joinBy(server.admin, theirs.url, "Friend")).rejects.toThrow(/withdrawn/);
    await server.admin.ok("DELETE", `${path}/members/${id}?revokeTokens=true`);
    expect((await server.admin.withToken(theirs.token).call("GET", path)).status).toBe(401);
    expect((await left()).tokens).toEqual(["Admin token"]);
  });

  it("loses the findings that the first release left with them, while a member keeps theirs", async () => {
    const [gone, staying] = [await settledAdmin(), await settledAdmin()];
    await server.services.store.write(async (db) => {
      const project = await projects.byName(db, gone.story.project);
      await members.remove(db, { projectId: project.id, userId: Number(gone.id) });
    });
    expect((await gone.left()).assignee).toBe("Leaver");
    await server.services.store.write(settleFormerAssignees);
    expect([(await gone.left()).assignee, (await staying.left()).assignee]).toEqual([undefined, "Leaver"]);
  });

  it("keeps their findings when demoted, and loses them when disabled", async () => {
    const { path, id, left } = await settledAdmin();
    await server.admin.ok("PATCH", `${path}/members/${id}`, { role: "reviewer" });
    expect(await left()).toEqual({
      invitations: ["Admin token"],
      tokens: ["Leaver (left)", "Admin token"],
      assignee: "Leaver",
    });
    await server.admin.ok("PATCH", `/users/${id}`, { disabled: true, revokeTokens: true });
    expect(await left()).toEqual({ invitations: ["Admin token"], tokens: ["Admin token"] });
  });

  it("does not get a finding back when its reassignment is undone", async () => {
    const { story, path, id, left } = await settledAdmin();
    const { editId } = await story.decide({ assignee: null });
    await server.admin.ok("DELETE", `${path}/members/${id}`);
    await server.admin.ok("POST", `${path}/findings/undo`, { editIds: [editId] });
    expect((await left()).assignee).toBeUndefined();
  });

  it("loses as much by leaving a group", async () => {
    const story = await startStory(server.admin);
    await story.check({ a: edit });
    const sso = {
      issuer: "https://id.example.org",
      groupsClaim: "groups",
      roles: { ops: { [story.project]: "admin" } },
    };
    const signOn = (groups: string[]) =>
      server.services.store.write((db) =>
        signOnAccount(db, sso, { claims: { sub: "1", email: "sso@example.org" }, groups }),
      );
    await story.decide({ assignee: String((await signOn(["ops"])).id) });
    await signOn(["ops"]);
    expect((await story.finding()).assignee).not.toBeNull();
    await signOn([]);
    expect((await story.finding()).assignee).toBeNull();
  });

  it("is in the audit log with what changed", async () => {
    const { id, email } = (await invite(server.admin, (await startStory(server.admin)).project, "viewer")).user;
    for (const change of [
      { admin: true },
      { admin: false },
      { disabled: true },
      { disabled: true },
      { disabled: false },
    ])
      await server.admin.ok("PATCH", `/users/${id}`, change);
    const { items } = await server.admin.get("/audit?limit=4");
    expect(items.map(({ detail }) => detail).reverse()).toEqual(
      ["made administrator", "no longer administrator", "disabled", "enabled"].map((what) => `${email}: ${what}`),
    );
  });

  it("is found as the maker of what the first release stored", async () => {
    const folder = folderForTest();
    const file = join(folder, "store.db");
    const store = await openStore(kind === "sqlite" ? { kind, file } : { kind, url: await newPostgresDatabase() });
    onTestFinished(() => store.close());
    const migrations = join(root, "migrations");
    const [first] = readdirSync(migrations).sort();
    mkdirSync(join(folder, "first"));
    symlinkSync(join(migrations, first), join(folder, "first", first));
    await migrate(store, join(folder, "first"));
    const projectId = await store.write(async (db) => {
      const { id: projectId } = await projects.create(db, "old", "");
      for (const [at, name] of ["Maker", "Twin", "Twin"].entries())
        await users.create(db, { email: `${at}@example.org`, name, admin: 0, createdAt: "" });
      for (const [hour, actor] of ["Maker", "Twin", "Admin token"].entries()) {
        const time = (day: number, ms: number) => new Date(Date.UTC(2026, 0, day, hour, 0, 0, ms)).toISOString();
        await tokens.create(db, { projectId, hash: actor, name: "ci", scope: "read", createdAt: time(1, 0) });
        await links.create(db, { projectId, hash: actor, purpose: "invitation", expiresAt: time(8, 0) });
        for (const action of ["token.made", "invitation.made"])
          await audit.add(db, { projectId, actor, action, at: time(1, 3), detail: "" });
      }
      return projectId;
    });
    await migrate(store, migrations);
    const window = { limit: 9, offset: 0 };
    const makers = [
      { madeBy: "Admin token", makerId: null },
      { madeBy: "Twin", makerId: null },
      { madeBy: "Maker", makerId: 1 },
    ];
    expect(await tokens.list(store.db, { projectId }, window)).toMatchObject(makers);
    expect(await links.invitations(store.db, projectId, "", window)).toMatchObject(makers);
  });
});
