import type { FastifyInstance } from "fastify";
import { onceJudged } from "../ingest/once-judged.ts";
import { endDueMutes } from "../review/mutes.ts";
import type { Services } from "../services.ts";
import { diskIsFull } from "../trouble.ts";
import { routerOf } from "./router.ts";

/** In a scope of its own, where no body is parsed: it is the file as it was saved, whatever its content type says. */
export async function uploadRoute(scope: FastifyInstance, services: Services): Promise<void> {
  const { store, settings, workers, intake, disk, metrics } = services;
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", (_request, _body, done) => done(null));
  const contentTypes = new WeakMap<object, string | undefined>();
  // Fastify refuses a content type that it cannot parse.
  scope.addHook("onRequest", async (request) => {
    contentTypes.set(request, request.headers["content-type"]);
    request.headers["content-type"] = "application/octet-stream";
  });
  scope.addHook("onResponse", async (_, reply) => metrics.countUpload(reply.statusCode, reply.elapsedTime));

  routerOf(scope, settings)(
    "POST /projects/:project/runs",
    async ({ request, reply, params, query, principal, actor, origin }) => {
      const hungUp = new AbortController();
      reply.raw.once("close", () => hungUp.abort());
      const { bytes, leave } = await intake.receive(request.raw, hungUp.signal);
      try {
        // What room is left is for getting out.
        if (await disk.isFull({ now: true })) throw diskIsFull();
        await endDueMutes(store, origin);
        const tokenId = principal.kind === "token" ? principal.token.id : null;
        const contentType = contentTypes.get(request) ?? "";
        const parameters = [...new URL(request.url, "http://localhost").searchParams.keys()];
        const sent = { bytes, contentType, declared: query, parameters };
        const taken = await workers.run(
          "takeIn",
          { project: params.project, ...sent, tokenId, actor: actor.name, origin },
          bytes.buffer,
        );
        leave();
        const answer = await onceJudged(services, taken, { project: params.project, origin });
        if (answer.runs.every((run) => run.duplicate)) reply.code(200);
        metrics.countResults(answer.runs.reduce((sum, run) => sum + (run.duplicate ? 0 : run.results), 0));
        return answer;
      } finally {
        leave();
      }
    },
  );
}
