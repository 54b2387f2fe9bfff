import { z } from "zod";
import { email } from "./accounts.ts";
import { byIdInProject, count, done, inProject, label, page, paging, time, webUrl } from "./common.ts";
import type { RouteTable } from "./route.ts";

export const notificationEvent = z.enum([
  "drift",
  "sensitive-drift",
  "noise",
  "mute-ended",
  "stream-silent",
  "overdue",
  "assignment",
  "weekly-summary",
]);
export type NotificationEvent = z.infer<typeof notificationEvent>;
const events = z.array(notificationEvent).min(1).max(notificationEvent.options.length);

export const channel = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["webhook", "slack", "teams", "email"]),
  target: z.string().describe("The recipients, or the URL's origin: its path is often a secret"),
  events,
  goneAt: time.nullable().describe("When the receiver answered 410. Nothing is sent until a test arrives."),
});
export type Channel = z.infer<typeof channel>;

export const newChannel = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["webhook", "slack", "teams"]), name: label, events, url: webUrl }),
  z.strictObject({ kind: z.literal("email"), name: label, events, recipients: z.array(email).min(1).max(50) }),
]);
export type NewChannel = z.infer<typeof newChannel>;

export const delivery = z.object({
  id: z.string(),
  channel: z.string().describe("Its name"),
  title: z.string(),
  createdAt: time,
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: count,
  nextAttemptAt: time.nullable(),
  error: z.string().nullable(),
});
export type Delivery = z.infer<typeof delivery>;

export const notificationRoutes = {
  "GET /projects/:project/channels": {
    summary: "Where the project's notifications go",
    access: "manage",
    params: inProject,
    query: paging,
    response: page(channel),
  },
  "POST /projects/:project/channels": {
    summary: "Add a channel",
    access: "manage",
    params: inProject,
    body: newChannel,
    response: channel.extend({ secret: z.string().nullable().describe("Signs a webhook. Shown once.") }),
    status: 201,
  },
  "PATCH /projects/:project/channels/:id": {
    summary: "Rename a channel, or choose its events",
    access: "manage",
    params: byIdInProject,
    body: z.strictObject({ name: label.optional(), events: events.optional() }),
    response: channel,
  },
  "DELETE /projects/:project/channels/:id": {
    summary: "Remove a channel",
    access: "manage",
    params: byIdInProject,
    response: done,
  },
  "POST /projects/:project/channels/:id/test": {
    summary: "Send a test now, and answer how it went",
    access: "manage",
    params: byIdInProject,
    response: delivery,
  },
  "GET /projects/:project/deliveries": {
    summary: "The delivery log, newest first",
    access: "manage",
    params: inProject,
    query: paging,
    response: page(delivery),
  },
} as const satisfies RouteTable;
