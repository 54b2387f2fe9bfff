import type { FastifyInstance } from "fastify";
import { onceJudged } from "../ingest/once-judged.ts";
import type { Upload } from "../ingest/upload.ts";
import { endDueMutes } from "../review/mutes.ts";
import type { Services } from "../services.ts";
import { diskIsFull } from "../trouble.ts";
import { type Call, routerOf } from "./router.ts";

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

  /** Holds room in memory for the body until `work` is done with it. */
  async function withUpload<Answer>(
    {
      request,
      reply,
      params,
      query,
      principal,
      actor,
      origin,
    }: Call<"POST /projects/:project/runs"> | Call<"POST /projects/:project/plans">,
    work: (upload: Upload) => Promise<Answer>,
  ): Promise<Answer> {
    const hungUp = new AbortController();
    reply.raw.once("close", () => hungUp.abort());
    const { bytes, leave } = await intake.receive(request.raw, hungUp.signal);
    try {
      // What room is left is for getting out.
      if (await disk.isFull({ now: true })) throw diskIsFull();
      await endDueMutes(store, origin);
      return await work({
        project: params.project,
        bytes,
        contentType: contentTypes.get(request) ?? "",
        declared: query,
        parameters: [...new URL(request.url, "http://localhost").searchParams.keys()],
        tokenId: principal.kind === "token" ? principal.token.id : null,
        actor: actor.name,
        origin,
      });
    } finally {
      leave();
    }
  }

  const route = routerOf(scope, settings);

  route("POST /projects/:project/runs", async (call) => {
    const taken = await withUpload(call, (upload) => workers.run("takeIn", upload, upload.bytes.buffer));
    const answer = await onceJudged(services, taken, { project: call.params.project, origin: call.origin });
    if (answer.runs.every((run) => run.duplicate)) call.reply.code(200);
    metrics.countResults(answer.runs.reduce((sum, run) => sum + (run.duplicate ? 0 : run.results), 0));
    return answer;
  });

  route("POST /projects/:project/plans", (call) => {
    const written = call.query.written?.split("\n") ?? [];
    return withUpload(call, (upload) => workers.run("makePlan", { ...upload, written }, upload.bytes.buffer));
  });
}
