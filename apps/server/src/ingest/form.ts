import { gunzipSync } from "node:zlib";
import { type UploadQuery, uploadQuery } from "@driftsift/contract";
import { Busboy } from "@fastify/busboy";
import { Problem } from "../problem.ts";
import type { Upload } from "./upload.ts";

export interface Contents {
  readonly files: readonly Uint8Array[];
  readonly declared: UploadQuery;
  /** The names of a form's fields. */
  readonly fields: readonly string[];
}

const mostParts = 1000;

const brokenForm = (why: string) =>
  new Problem(400, `The form ${why}. Send the run as its field \`file\`, as in curl -F file=@run.json.`);

function partsOf(body: Buffer, contentType: string) {
  const files: Buffer[][] = [];
  const fields = new Map<string, string>();
  return new Promise<{ files: Buffer[]; fields: Map<string, string> }>((resolve, reject) => {
    const form = new Busboy({
      headers: { "content-type": contentType },
      limits: { parts: mostParts },
      // `curl -F 'file=<run.json'` gives no file name.
      isPartAFile: (field, _type, fileName) => field === "file" || fileName !== undefined,
    });
    form.on("file", (_field, stream) => {
      const chunks: Buffer[] = [];
      files.push(chunks);
      stream.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
    });
    form.on("field", (name, value) => fields.set(name, value));
    form.on("partsLimit", () => reject(brokenForm(`has more than ${mostParts} parts`)));
    form.on("error", reject);
    form.on("finish", () => resolve({ files: files.map((chunks) => Buffer.concat(chunks)), fields }));
    form.end(body);
  }).catch((error) => {
    throw error instanceof Problem ? error : brokenForm("is cut off, or is not as its Content-Type says");
  });
}

/** Null for a body that is no form, whatever its content type says. */
function formIn({ bytes, contentType }: Upload, maxBytes: number): Buffer | null {
  if (!/^multipart\/form-data\b/i.test(contentType)) return null;
  let body: Buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (body[0] === 0x1f && body[1] === 0x8b) body = gunzipSync(body, { maxOutputLength: maxBytes });
  } catch {
    // The reader says what is wrong with it.
    return null;
  }
  return /^\s*--/.test(body.toString("latin1", 0, 10)) ? body : null;
}

/** A form's fields are parameters, and give way to those of the query. */
export async function contentsOf(upload: Upload, maxBytes: number): Promise<Contents> {
  const form = formIn(upload, maxBytes);
  if (!form) return { files: [upload.bytes], declared: upload.declared, fields: [] };
  const { files, fields } = await partsOf(form, upload.contentType);
  if (!files.length) throw brokenForm("holds no file");
  const parsed = uploadQuery.safeParse(Object.fromEntries(fields));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `\`${path.join(".")}\` in the form: ${message}`);
    throw new Problem(400, `${faults.join("; ")}.`);
  }
  const inQuery = Object.entries(upload.declared).filter(([, value]) => value !== undefined);
  return { files, declared: { ...parsed.data, ...Object.fromEntries(inQuery) }, fields: [...fields.keys()] };
}
