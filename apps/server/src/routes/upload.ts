import { uploadQuery } from "@driftsift/contract";
import type { FastifyInstance } from "fastify";
import { receive, roomFor } from "../ingest/receive.ts";
import { endDueMutes } from "../review/mutes.ts";
import type { Services } from "../services.ts";
import { routerOf } from "./router.ts";

/** So that a flood of small uploads is bounded in number too. */
const leastRoomShare = 1 / 16;
/** A piped body is rarely large and often slow, and a few of them must not keep every other upload waiting. */
const unknownSizeShare = 1 / 4;

/** A misspelt `environment` files the run in another stream. Not refused, so that a newer client's run is still kept. */
function unknownParameterWarnings(url: string): string[] {
  const known = Object.keys(uploadQuery.shape);
  const given = new Set(new URL(url, "http://localhost").searchParams.keys());
  const unknown = [...given].filter((name) => !known.includes(name));
  if (!unknown.length) return [];
  return [`Ignored, since no parameter has that name: ${unknown.join(", ")}. The parameters are ${known.join(", ")}.`];
}

/** In a scope of its own, where no body is parsed: it is the file as it was saved, whatever its content type says. */
export async function uploadRoute(
  scope: FastifyInstance,
  { store, settings, workers, admission, metrics }: Services,
): Promise<void> {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", (_request, _body, done) => done(null));
  scope.addHook("onRequest", async (request) => {
    request.headers["content-type"] = "application/octet-stream";
  });
  scope.addHook("onResponse", async (_, reply) => metrics.countUpload(reply.statusCode, reply.elapsedTime));

  routerOf(scope, settings)(
    "POST /projects/:project/runs",
    async ({ request, reply, params, query, principal, actor, origin }) => {
      const { maxBytes } = settings.limits;
      const room = roomFor(request.raw, maxBytes);
      const hungUp = new AbortController();
      reply.raw.once("close", () => hungUp.abort());
      const likely = request.headers["transfer-encoding"] ? maxBytes * unknownSizeShare : room;
      const leave = await admission.enter(Math.max(likely, maxBytes * leastRoomShare), hungUp.signal);
      try {
        const bytes = await receive(request.raw, room);
        await endDueMutes(store, origin);
        const tokenId = principal.kind === "token" ? principal.token.id : null;
        const answer = await workers.run(
          "takeIn",
          { project: params.project, bytes, declared: query, tokenId, actor: actor.name, origin },
          bytes.buffer,
        );
        if (answer.runs.every((run) => run.duplicate)) reply.code(200);
        metrics.countResults(answer.runs.reduce((sum, run) => sum + (run.duplicate ? 0 : run.results), 0));
        return { ...answer, warnings: [...unknownParameterWarnings(request.url), ...answer.warnings] };
      } finally {
        leave();
      }
    },
  );
}
