import { STATUS_CODES } from "node:http";
import type { Store } from "@driftsift/store";
import type { FastifyError, FastifyInstance, FastifyReply } from "fastify";
import type { DiskRoom } from "../operations/disk-room.ts";
import { Problem } from "../problem.ts";
import { asProblem, isDiskFull } from "../trouble.ts";
import { inPlainWords } from "./plain-words.ts";

export function sendProblem(reply: FastifyReply, { status, message, retryAfterSeconds }: Problem): FastifyReply {
  if (retryAfterSeconds !== undefined) reply.header("retry-after", retryAfterSeconds);
  if (status === 401) reply.header("www-authenticate", "Bearer");
  const body = JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, detail: message });
  return reply.code(status).type("application/problem+json").send(body);
}

function fromFastify(error: FastifyError): Problem | null {
  if (error.validation) {
    const part =
      error.validationContext === "querystring" ? "query" : error.validationContext === "params" ? "path" : "body";
    const faults = error.validation.map((fault) => {
      const { instancePath, message } = fault;
      const field = instancePath.slice(1).replaceAll("/", ".");
      if (!field) return `The ${part}: ${message}`;
      // The dashboard shows a body's faults beside its forms.
      const subject = `\`${field}\`${part === "body" ? "" : ` in the ${part}`}`;
      const words = inPlainWords(fault);
      return words ? `${subject} ${words}` : `${subject}: ${message}`;
    });
    return new Problem(400, `${[...new Set(faults)].slice(0, 5).join("; ")}.`);
  }
  if (error.code === "FST_ERR_CTP_INVALID_JSON_BODY") return new Problem(400, "The body is not valid JSON.");
  return error.statusCode && error.statusCode < 500 ? new Problem(error.statusCode, `${error.message}.`) : null;
}

export function answerErrorsAsProblems(app: FastifyInstance, store: Store, disk: DiskRoom): void {
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    const problem = asProblem(error, store) ?? fromFastify(error);
    if (isDiskFull(error, store)) await disk.ranOut();
    // Only the stack: a database error carries the row that it refused.
    if (!problem || problem.status >= 500) request.log.error({ stack: error.stack }, "a request failed");
    return sendProblem(
      reply,
      problem ?? new Problem(500, `The server failed. Its log has the cause, under the request id ${request.id}.`),
    );
  });
}
