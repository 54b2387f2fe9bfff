import { randomBytes } from "node:crypto";
import type { Channel, Delivery, NewChannel } from "@driftsift/contract";
import { type ChannelRow, type Db, type DeliveryRow, outbox } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { enqueue, eventsOf } from "../notify/announce.ts";
import { attempt, type Destination } from "../notify/deliver.ts";
import type { Message } from "../notify/message.ts";
import { projectUrl } from "../page-links.ts";
import { found, Problem, rowId } from "../problem.ts";
import { seal } from "../secrets.ts";
import type { Services } from "../services.ts";
import { numberPlace, pageOf, placeOf, slicePage } from "./paging.ts";
import type { Router } from "./router.ts";

const channelView = (row: ChannelRow): Channel => ({
  id: String(row.id),
  name: row.name,
  kind: row.kind,
  target: row.target,
  events: eventsOf(row),
  goneAt: row.goneAt,
});

function deliveryView(
  { publicId, message, createdAt, state, attempts, nextAttemptAt, error }: DeliveryRow,
  channel: string,
  heldUntil: string,
): Delivery {
  return {
    id: publicId,
    channel,
    title: (JSON.parse(message) as Message).title,
    createdAt,
    state,
    attempts,
    nextAttemptAt: nextAttemptAt && nextAttemptAt < heldUntil ? heldUntil : nextAttemptAt,
    error,
  };
}

function destinationOf(channel: NewChannel): Destination {
  if (channel.kind === "email") return { kind: "email", recipients: channel.recipients };
  if (channel.kind !== "webhook") return { kind: channel.kind, url: channel.url };
  return { kind: "webhook", url: channel.url, secret: `whsec_${randomBytes(24).toString("base64")}` };
}

const channelOf = async (db: Db, projectId: number, id: string) =>
  found(await outbox.channel(db, projectId, rowId(id, "channel")), "channel");

export function channelRoutes(route: Router, services: Services): void {
  const { store, settings, secretKey } = services;

  route("GET /projects/:project/channels", async ({ project, query }) =>
    slicePage(query, (await outbox.channels(store.db, project.id)).map(channelView)),
  );

  route("POST /projects/:project/channels", ({ project, body, actor }) =>
    store.write(async (db) => {
      if (body.kind === "email" && !settings.smtpUrl)
        throw new Problem(409, "The server has no mail relay. Its operator can set DRIFTSIFT_SMTP_URL.");
      const destination = destinationOf(body);
      const target = body.kind === "email" ? body.recipients.join(", ") : new URL(body.url).origin;
      const { name, kind } = body;
      const row = await outbox.addChannel(db, {
        projectId: project.id,
        name,
        kind,
        target,
        sealed: seal(secretKey, destination),
        events: JSON.stringify(body.events),
      });
      await audited(db, actor.name, project.id, "channel.added", `${name} (${kind}) to ${target}`);
      return { ...channelView(row), secret: destination.kind === "webhook" ? destination.secret : null };
    }),
  );

  route("PATCH /projects/:project/channels/:id", ({ project, params, body, actor }) =>
    store.write(async (db) => {
      const row = await channelOf(db, project.id, params.id);
      const { name = row.name, events = eventsOf(row) } = body;
      await audited(db, actor.name, project.id, "channel.changed", `${name}: ${events.join(", ")}`);
      return channelView(await outbox.updateChannel(db, row.id, { name, events: JSON.stringify(events) }));
    }),
  );

  route("DELETE /projects/:project/channels/:id", ({ project, params, actor }) =>
    store.write(async (db) => {
      const row = await channelOf(db, project.id, params.id);
      await outbox.removeChannel(db, row.id);
      await audited(db, actor.name, project.id, "channel.removed", row.name);
      return { ok: true } as const;
    }),
  );

  route("POST /projects/:project/channels/:id/test", async ({ project, params, actor, origin }) => {
    const channel = await channelOf(store.db, project.id, params.id);
    const title = `[${project.name}] A test from driftsift, sent by ${actor.name}`;
    const message = {
      events: ["test"],
      project: project.name,
      title,
      url: projectUrl(origin, project.name),
      items: [],
    } as const;
    const delivery = await store.write((db) => enqueue(db, channel, message, { due: null }));
    return deliveryView(await attempt(services, channel, delivery, "test"), channel.name, channel.heldUntil);
  });

  route("GET /projects/:project/deliveries", async ({ project, query }) => {
    const rows = await outbox.log(store.db, project.id, {
      beforeId: placeOf(query, numberPlace),
      limit: query.limit + 1,
    });
    const { items, next } = pageOf(query, rows, (last) => last.id);
    return { items: items.map((row) => deliveryView(row, row.channel, row.heldUntil)), next };
  });
}
