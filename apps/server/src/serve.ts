import { once } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import { users } from "@driftsift/store";
import type { FastifyInstance } from "fastify";
import { makeLink } from "./accounts/one-time-links.ts";
import { buildApp } from "./app.ts";
import { startChores } from "./jobs/schedule.ts";
import { loadDemo } from "./operations/demo.ts";
import { type Settings, SetupError } from "./settings.ts";

export function addressOf({ host, publicUrl }: Settings, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : isIPv6(host) ? `[${host}]` : host;
  return publicUrl ?? `http://${name}:${port}`;
}

async function listen(app: FastifyInstance, { host, port }: Settings): Promise<number> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EADDRINUSE")
      throw new SetupError(`Port ${port} is in use. Stop what is using it, or set PORT to another.`);
    throw error.syscall
      ? new SetupError(`Cannot listen on ${host}:${port} (${error.code}). Check HOST and PORT.`)
      : error;
  });
  return (app.server.address() as AddressInfo).port;
}

const leastSecretLength = 20;

function warnOfShortSecrets({ secretKey, adminToken }: Settings, log: FastifyInstance["log"]): void {
  for (const [name, value] of Object.entries({ DRIFTSIFT_SECRET_KEY: secretKey, DRIFTSIFT_ADMIN_TOKEN: adminToken })) {
    if (value && value.length < leastSecretLength)
      log.warn(`${name} is short enough to guess. \`openssl rand -hex 32\` makes a good one.`);
  }
}

/** Serves until SIGTERM or SIGINT, then finishes the requests in flight. */
export async function serve(settings: Settings, packageRoot: string, options: { demo?: boolean }): Promise<void> {
  const { app, services } = await buildApp(settings, packageRoot);
  const { store } = services;
  warnOfShortSecrets(settings, app.log);
  let stopping = false;
  // Or a connection that is kept alive after its last answer would hold the server open.
  app.addHook("onSend", async (_, reply) => void (stopping && reply.header("connection", "close")));
  try {
    if (options.demo) await loadDemo(services, addressOf(settings, settings.port));
    // Ctrl-C reaches the server twice under npm: once from the terminal, and once passed on.
    const signalled = Promise.race(
      ["SIGTERM", "SIGINT"].map((signal) =>
        once(
          process.on(signal, () => {}),
          signal,
        ),
      ),
    );
    const port = await listen(app, settings);
    const origin = addressOf(settings, port);
    const stopChores = startChores(services, origin, app.log);

    const lines = [`driftsift is listening on ${addressOf({ ...settings, publicUrl: undefined }, port)}`];
    if (!(await users.exist(store.db))) {
      const { url } = await store.write((db) => makeLink(db, origin, { purpose: "setup" }));
      lines.push("Create the first admin with this one-time link:", `  ${url}`);
    }
    process.stdout.write(`\n${lines.join("\n")}\n\n`);

    await signalled;
    stopping = true;
    app.log.info("stopping: finishing the requests in flight");
    await stopChores();
  } finally {
    await app.close();
  }
}
