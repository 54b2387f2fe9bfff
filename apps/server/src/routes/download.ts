import type { FastifyReply } from "fastify";

export const download = (reply: FastifyReply, file: `${string}.${"csv" | "md"}`, text: string) =>
  reply
    .type(`text/${file.endsWith(".csv") ? "csv" : "markdown"}; charset=utf-8`)
    .header("content-disposition", `attachment; filename="${file}"`)
    .send(text);
