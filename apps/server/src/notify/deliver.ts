import { createHmac } from "node:crypto";
import { type ChannelRow, type Db, type DeliveryRow, outbox } from "@driftsift/store";
import { clip } from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import type { Installation } from "../installation.ts";
import type { Workers } from "../jobs/pool.ts";
import { unseal } from "../secrets.ts";
import type { Settings } from "../settings.ts";
import { between, day, fromNow, hour, minute, now } from "../time.ts";
import { mail } from "./mail.ts";
import { oneLine } from "./message.ts";
import { post } from "./post.ts";
import { Setback } from "./setback.ts";
import { asSlack, slackUrl } from "./slack.ts";
import { asTeams, statusInTeamsAnswer } from "./teams.ts";
import { withSummary } from "./weekly-summary.ts";

/** The waits between attempts. They add up to a day, after which the delivery has failed. */
const retryDelays = [2000, 10_000, minute, 5 * minute, 30 * minute, 2 * hour, 6 * hour, 16 * hour];
const lease = minute;
/** A slip in one header must not silence a channel for good. */
const pauseAskedFor = ({ retryAfter = 0 }) => Math.min(retryAfter, day);

export type Destination =
  | { readonly kind: "webhook"; readonly url: string; readonly secret: string }
  | { readonly kind: "slack" | "teams"; readonly url: string }
  | { readonly kind: "email"; readonly recipients: readonly string[] };

type Courier = Installation & { readonly settings: Settings; readonly workers: Workers };

/** The Standard Webhooks scheme, so that receivers can use a library. */
function signature(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const signed = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signed}` };
}

async function send(
  { settings, secretKey, workers }: Courier,
  channel: ChannelRow,
  delivery: DeliveryRow,
): Promise<void> {
  const destination = unseal<Destination>(secretKey, channel.sealed);
  const message = await withSummary(workers, channel.projectId, JSON.parse(delivery.message));
  const id = delivery.publicId;
  switch (destination.kind) {
    case "webhook": {
      const body = JSON.stringify(message);
      return post(settings, { url: destination.url, body, headers: signature(destination.secret, id, body) });
    }
    case "slack":
      return post(settings, { url: slackUrl(destination.url), body: asSlack(message) });
    case "teams":
      return post(settings, { url: destination.url, body: asTeams(message), statusIn: statusInTeamsAnswer });
    case "email":
      return mail(settings, { id, recipients: destination.recipients, reached: JSON.parse(delivery.reached) }, message);
  }
}

const asSetback = (failure: NodeJS.ErrnoException) =>
  failure instanceof Setback ? failure : new Setback(failure.message || String(failure.code));

/** When to try again, if at all. */
function nextAttempt({ attempts, createdAt }: DeliveryRow, { details }: Setback): string | null {
  const isOutOfTime = attempts >= retryDelays.length && between(createdAt, now()) > day;
  if (details.gone || details.final || isOutOfTime) return null;
  const usual = retryDelays[attempts] ?? hour;
  // A receiver that names its time is up, only busy. The long waits are for one that is down.
  return fromNow(details.retryAfter === undefined ? usual : Math.max(pauseAskedFor(details), Math.min(usual, minute)));
}

/** What a receiver says about itself holds for every message to it. */
async function noteOnChannel(db: Db, channel: ChannelRow, setback: Setback | null): Promise<void> {
  if (!setback) {
    if (channel.goneAt) await outbox.reopenChannel(db, channel.id);
  } else if (setback.details.gone) {
    if (await outbox.markGone(db, channel.id, now()))
      await audited(db, "Notifications", channel.projectId, "channel.stopped", `${channel.name} answered 410 Gone`);
  } else if (setback.details.retryAfter) await outbox.hold(db, channel.id, fromNow(pauseAskedFor(setback.details)));
}

/** Makes one attempt and records how it went. A test is not repeated, and goes even to a channel that has stopped. */
export async function attempt(
  courier: Courier,
  channel: ChannelRow,
  delivery: DeliveryRow,
  purpose: "news" | "test",
): Promise<DeliveryRow> {
  const setback =
    channel.goneAt && purpose === "news"
      ? new Setback("Not sent: the receiver has answered 410. A test that arrives resumes the channel.", {
          final: true,
        })
      : await send(courier, channel, delivery).then(() => null, asSetback);
  const nextAttemptAt = setback && purpose === "news" ? nextAttempt(delivery, setback) : null;
  const state: DeliveryRow["state"] = !setback ? "delivered" : nextAttemptAt ? "pending" : "failed";
  const result = {
    state,
    error: setback && clip(oneLine(setback.message), 500),
    attempts: delivery.attempts + 1,
    nextAttemptAt,
    reached: setback?.details.reached ? JSON.stringify(setback.details.reached) : delivery.reached,
  };
  await courier.store.write(async (db) => {
    await outbox.update(db, delivery.id, result);
    await noteOnChannel(db, channel, setback);
  });
  return { ...delivery, ...result };
}

export async function deliverDue(courier: Courier): Promise<void> {
  const { store } = courier;
  const attempts = (await outbox.due(store.db, now(), 20)).map(async (delivery) => {
    const channel = await outbox.channel(store.db, delivery.projectId, delivery.channelId);
    if (channel && (await store.write((db) => outbox.claim(db, delivery, fromNow(lease)))))
      await attempt(courier, channel, delivery, "news");
  });
  await Promise.all(attempts);
}
