import { createHmac } from "node:crypto";
import { type ChannelRow, type DeliveryRow, outbox } from "@driftsift/store";
import { clip } from "@driftsift/verdict";
import type { Installation } from "../installation.ts";
import type { Workers } from "../jobs/pool.ts";
import { unseal } from "../secrets.ts";
import type { Settings } from "../settings.ts";
import { fromNow, hour, minute, now } from "../time.ts";
import { asPlainText, asSlack, type Message, oneLine } from "./message.ts";
import { post } from "./post.ts";
import { withSummary } from "./weekly-summary.ts";

/** The waits between attempts. After the last, the delivery has failed. */
const retryDelays = [2000, 10_000, minute, 5 * minute, 30 * minute, 2 * hour, 6 * hour, 16 * hour];
const lease = minute;

export type Destination =
  | { readonly kind: "webhook"; readonly url: string; readonly secret: string }
  | { readonly kind: "slack"; readonly url: string }
  | { readonly kind: "email"; readonly recipients: readonly string[] };

type Courier = Installation & { readonly settings: Settings; readonly workers: Workers };

/** The Standard Webhooks scheme, so that receivers can use a library. */
function signature(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const signed = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signed}` };
}

async function mail(settings: Settings, to: readonly string[], id: string, message: Message): Promise<void> {
  if (!settings.smtpUrl) throw new Error("The server has no mail relay. Its operator can set DRIFTSIFT_SMTP_URL.");
  const { createTransport } = await import("nodemailer");
  const url = new URL(settings.smtpUrl);
  for (const option of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) url.searchParams.set(option, "15000");
  const mail = { from: settings.mailFrom, to: [...to], subject: oneLine(message.title), text: asPlainText(message) };
  await createTransport(url.href).sendMail({ ...mail, messageId: `<${id}@driftsift>` });
}

async function send(
  { settings, secretKey, workers }: Courier,
  channel: ChannelRow,
  delivery: DeliveryRow,
): Promise<void> {
  const destination = unseal<Destination>(secretKey, channel.sealed);
  const message = await withSummary(workers, channel.projectId, JSON.parse(delivery.message));
  const body = JSON.stringify(message);
  switch (destination.kind) {
    case "webhook":
      return post(
        destination.url,
        body,
        signature(destination.secret, delivery.publicId, body),
        settings.notifyPrivateTargets,
      );
    case "slack":
      return post(destination.url, JSON.stringify(asSlack(message)), {}, settings.notifyPrivateTargets);
    case "email":
      return mail(settings, destination.recipients, delivery.publicId, message);
  }
}

/** Makes one attempt and records how it went. */
export async function attempt(
  courier: Courier,
  channel: ChannelRow,
  delivery: DeliveryRow,
  retry: boolean,
): Promise<DeliveryRow> {
  const error = await send(courier, channel, delivery).then(
    () => null,
    (failure: NodeJS.ErrnoException) => clip(oneLine(failure.message || String(failure.code)), 300),
  );
  const delay = error && retry ? retryDelays[delivery.attempts] : undefined;
  const state: DeliveryRow["state"] = !error ? "delivered" : delay ? "pending" : "failed";
  const result = { state, error, attempts: delivery.attempts + 1, nextAttemptAt: delay ? fromNow(delay) : null };
  await courier.store.write((db) => outbox.update(db, delivery.id, result));
  return { ...delivery, ...result };
}

export async function deliverDue(courier: Courier): Promise<void> {
  const { store } = courier;
  const attempts = (await outbox.due(store.db, now(), 20)).map(async (delivery) => {
    const channel = await outbox.channel(store.db, delivery.projectId, delivery.channelId);
    if (channel && (await store.write((db) => outbox.claim(db, delivery, fromNow(lease)))))
      await attempt(courier, channel, delivery, true);
  });
  await Promise.all(attempts);
}
