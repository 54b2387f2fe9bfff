import { readFileSync } from "node:fs";
import { join } from "node:path";
import compress from "@fastify/compress";
import cookie from "@fastify/cookie";
import fastify, { type FastifyInstance, LogController } from "fastify";
import { serializerCompiler, validatorCompiler } from "fastify-type-provider-zod";
import { createIntake } from "./ingest/intake.ts";
import { openInstallation } from "./installation.ts";
import { startWorkers } from "./jobs/pool.ts";
import { watchDiskRoom } from "./operations/disk-room.ts";
import { createMetrics } from "./operations/metrics.ts";
import { serveDashboard } from "./plugins/dashboard.ts";
import { addGate } from "./plugins/gate.ts";
import { answerErrorsAsProblems, sendProblem } from "./plugins/problems.ts";
import { addProtection } from "./plugins/protection.ts";
import { logRequests } from "./plugins/request-log.ts";
import { Problem } from "./problem.ts";
import { auditRoutes } from "./routes/audit.ts";
import { changeRoutes } from "./routes/changes.ts";
import { channelRoutes } from "./routes/channels.ts";
import { environmentRoutes } from "./routes/environments.ts";
import { findingRoutes } from "./routes/findings.ts";
import { fleetRoutes } from "./routes/fleet.ts";
import { hostRoutes } from "./routes/hosts.ts";
import { memberRoutes } from "./routes/members.ts";
import { noiseRoutes } from "./routes/noise.ts";
import { overviewRoutes } from "./routes/overview.ts";
import { planRoutes } from "./routes/plans.ts";
import { projectRoutes } from "./routes/projects.ts";
import { resultRoutes } from "./routes/results.ts";
import { routerOf } from "./routes/router.ts";
import { runRoutes } from "./routes/runs.ts";
import { sessionRoutes } from "./routes/session.ts";
import { ssoRoutes } from "./routes/sso.ts";
import { streamRoutes } from "./routes/streams.ts";
import { summaryRoutes } from "./routes/summary.ts";
import { describeApi, systemRoutes } from "./routes/system.ts";
import { taskRoutes } from "./routes/tasks.ts";
import { tokenRoutes } from "./routes/tokens.ts";
import { uploadRoute } from "./routes/upload.ts";
import { userRoutes } from "./routes/users.ts";
import type { Services } from "./services.ts";
import type { Settings } from "./settings.ts";
import { minute } from "./time.ts";

const resources = [
  ...[
    runRoutes,
    changeRoutes,
    resultRoutes,
    overviewRoutes,
    noiseRoutes,
    taskRoutes,
    hostRoutes,
    streamRoutes,
    environmentRoutes,
    findingRoutes,
    summaryRoutes,
    planRoutes,
    fleetRoutes,
  ],
  ...[projectRoutes, sessionRoutes, ssoRoutes, userRoutes, auditRoutes, memberRoutes, tokenRoutes, channelRoutes],
];

function newFastify(settings: Settings): FastifyInstance {
  const app = fastify({
    // Standard output is for the person who started the server.
    logger: { level: settings.logLevel, stream: process.stderr },
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: settings.trustProxy,
    bodyLimit: 4 * 2 ** 20,
    requestTimeout: 30 * minute,
    routerOptions: { maxParamLength: 500 },
    frameworkErrors: (error, _, reply) => sendProblem(reply, new Problem(400, `${error.message}.`)),
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);

  // `curl -d` does not say that it sends JSON, and some clients say so without sending any.
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("*", { parseAs: "string" }, (request, body, done) =>
    body ? parseJson(request, body, done) : done(null),
  );
  return app;
}

/** Opens the installation and assembles the app. Closing the app closes the workers and the database. */
export async function buildApp(
  settings: Settings,
  packageRoot: string,
): Promise<{ app: FastifyInstance; services: Services }> {
  const app = newFastify(settings);
  const installation = await openInstallation(settings, packageRoot);
  const { store, secretKey } = installation;
  const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const workers = startWorkers(settings, secretKey, packageRoot, app.log);
  const intake = createIntake(settings);
  const services: Services = {
    ...installation,
    settings,
    packageRoot,
    version,
    workers,
    intake,
    disk: await watchDiskRoom(store, settings.database),
    metrics: createMetrics(store, intake),
  };
  app.addHook("onClose", async () => {
    await workers.close();
    await store.close();
  });

  answerErrorsAsProblems(app, store, services.disk);
  logRequests(app);
  await app.register(cookie);
  await addProtection(app, settings);
  await app.register(compress, { globalDecompression: false, encodings: ["gzip"], zlibOptions: { level: 4 } });
  await describeApi(app, version);
  addGate(app, services);

  const route = routerOf(app, settings);
  for (const addRoutes of resources) addRoutes(route, services);
  systemRoutes(app, route, services);
  await app.register((scope) => uploadRoute(scope, services));
  await serveDashboard(app, packageRoot);
  return { app, services };
}
