import { outbox, projects, type Store } from "@driftsift/store";
import type { Message } from "../notify/message.ts";
import type { Client } from "./client.ts";

/** Gives a new project a channel. The function answers what is in its outbox, sent or not, oldest first. */
export async function watchOutbox({ admin, services }: { admin: Client; services: { store: Store } }, project: string) {
  const { db } = services.store;
  await admin.call("POST", "/projects", { name: project });
  const channel = { kind: "webhook", name: "Hook", events: ["drift", "noise"], url: "https://hooks.example.org/" };
  await admin.ok("POST", `/projects/${project}/channels`, channel);
  const id = (await projects.byName(db, project))?.id ?? 0;
  return async (): Promise<Message[]> =>
    (await outbox.messages(db, id)).sort((a, b) => a.id - b.id).map(({ message }) => JSON.parse(message));
}
