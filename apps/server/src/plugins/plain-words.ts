import type { FastifySchemaValidationError } from "fastify";

const kinds: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

function limit(origin: unknown, side: "at most" | "at least", bound: unknown): string {
  const amount = `${side} ${Number(bound).toLocaleString("en")}`;
  const isCounted = origin === "string" || origin === "array";
  if (isCounted && side === "at least" && bound === 1) return "must not be empty";
  return isCounted ? `must have ${amount} ${origin === "string" ? "characters" : "entries"}` : `must be ${amount}`;
}

/** What is wrong with a value, as the rest of a sentence about its field. Null where we have no words for it. */
export function inPlainWords({ keyword, params, message = "" }: FastifySchemaValidationError): string | null {
  if (message.startsWith("must")) return message;
  if (keyword === "too_big") return limit(params.origin, "at most", params.maximum);
  if (keyword === "too_small") return limit(params.origin, "at least", params.minimum);
  if (keyword === "invalid_value" && Array.isArray(params.values)) return `must be one of ${params.values.join(", ")}`;
  if (keyword !== "invalid_type") return null;
  if (message.endsWith("received undefined")) return "is missing";
  const kind = kinds[String(params.expected)];
  return kind ? `must be ${kind}` : null;
}
