// The driver gives `sslmode` a stricter meaning than psql does, unless the URL has `uselibpqcompat=true`.
import pg from "pg";
import { codeOf } from "./dialect.ts";

const hasNoTls = (error: Error) => error.message === "The server does not support SSL connections";
const isRefusedByHba = (error: Error) => codeOf(error) === "28000";

/** The last of two parameters wins, so the rest of the URL stays as it was typed. */
const withParameter = (url: string, name: string, value: string) =>
  `${url}${url.includes("?") ? "&" : "?"}${name}=${value}`;

async function isRefusedAs(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 }).on("error", () => {});
  const refused = await client.connect().then(
    () => false,
    (error: Error) => hasNoTls(error) || isRefusedByHba(error),
  );
  await client.end();
  return refused;
}

/** The URL for the driver, with a mode that leaves it no choice. */
export async function settledUrl(given: string): Promise<string> {
  const parameters = new URLSearchParams(given.split("?").slice(1).join("?"));
  const mode = parameters.getAll("sslmode").at(-1);
  const usesSystemRoots = parameters.get("sslrootcert") === "system";
  const url = usesSystemRoots ? withParameter(given, "sslrootcert", "") : given;
  const inMode = (name: string) => withParameter(url, "sslmode", name);
  if (usesSystemRoots) return inMode("verify-full");
  // Spelled out, since the driver has announced that its next major release will check less for these.
  if (parameters.get("uselibpqcompat") !== "true")
    return mode && ["prefer", "require", "verify-ca"].includes(mode) ? inMode("verify-full") : url;

  const asked = mode ?? process.env.PGSSLMODE ?? (parameters.has("ssl") ? "verify-full" : "prefer");
  if (asked !== "prefer" && asked !== "allow") return inMode(asked);
  // The driver never tries the other way, as libpq does.
  const [withTls, without] = [inMode("require"), inMode("disable")];
  const [first, second] = asked === "prefer" ? [withTls, without] : [without, withTls];
  return (await isRefusedAs(first)) ? second : first;
}

const privateCa = "add sslrootcert=/path/to/ca.pem to DRIFTSIFT_DATABASE_URL";
const unchecked =
  "To encrypt without checking who answers, as psql does for sslmode=require, add uselibpqcompat=true as well.";

/** What to do about a connection that failed over TLS, or for the lack of it. */
export function tlsRemedy(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  const code = codeOf(error);
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return `PostgreSQL's certificate is for another name (${error.message}). Put that name in DRIFTSIFT_DATABASE_URL, or check only the issuer with sslmode=verify-ca&uselibpqcompat=true and sslrootcert.`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return `PostgreSQL's certificate is not trusted (${error.message}). For a private CA, ${privateCa}. ${unchecked}`;
  if (hasNoTls(error))
    return "PostgreSQL offers no TLS. Switch it on there, or put sslmode=disable in DRIFTSIFT_DATABASE_URL. With uselibpqcompat=true, sslmode=prefer does without it, as in psql.";
  if (isRefusedByHba(error) && /no encryption|SSL off/.test(error.message))
    return `PostgreSQL refused a connection without TLS (${error.message}). Add sslmode=verify-full to DRIFTSIFT_DATABASE_URL.`;
  if (error.message.includes("sslmode=verify-ca requires")) return `sslmode=verify-ca needs a CA: ${privateCa}.`;
  return null;
}
